"""A race gives no second try, at itself or at a rated puzzle."""

from bastion.core.commands.moves import Show
from bastion.core.commands.time import run_hourly_work
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.puzzles.commands import OpenPuzzle, SeePuzzleRecord
from bastion.features.races.commands import JoinRace, PostRace
from bastion.features.races.refusals import RaceRefusal
from tests.features.rankings.striking import strike_and_delete
from tests.months import solve_mini
from tests.puzzling import miss, solve


async def test_a_deletion_gives_no_second_run_in_a_race(alice, bob):
    race, _ = await alice(PostRace("en"))
    await solve(alice, await alice(JoinRace(race.id)))
    await alice(DeleteData())
    await alice.refused(JoinRace(race.id), RaceRefusal.RACED_ALREADY)
    assert not (await bob(JoinRace(race.id))).ending


async def test_what_outlives_a_deletion_names_nobody_and_expires(club, alice):
    await alice(JoinRace((await alice(PostRace("en")))[0].id))
    await solve_mini(alice, misses=1)
    await strike_and_delete(club, alice)

    async def kept():
        return [*await club.sql("SELECT * FROM spoiled"), *await club.sql("SELECT * FROM kept_strikes")]

    assert len(await kept()) == 3 and str(alice.id) not in str(await kept())
    club.skip(hours=36)
    await club.bot(run_hourly_work())
    assert await kept() == []


async def test_an_open_rated_puzzle_that_is_met_in_a_race_is_unrated(club, alice):
    race, _ = await alice(PostRace("en"))
    ((numbers,),) = await club.sql("SELECT numbers FROM races")
    waiting = await alice(OpenPuzzle(int(numbers.split()[0])))
    assert waiting.about.is_rated
    await solve(alice, await alice(JoinRace(race.id)))
    solved = await solve(alice, await alice(Show(waiting.id)))
    assert (solved.about.is_rated, solved.about.new_rating) == (False, None)
    assert (await alice(SeePuzzleRecord())).tried == 0
    assert (await alice(OpenPuzzle())).about.is_rated


async def test_a_rated_puzzle_that_a_race_does_not_reach_stays_rated(club, alice):
    race, _ = await alice(PostRace("en"))
    ((numbers,),) = await club.sql("SELECT numbers FROM races")
    waiting = await alice(OpenPuzzle(int(numbers.split()[1])))
    await miss(alice, await alice(JoinRace(race.id)))
    assert (await solve(alice, waiting)).about.is_rated
    assert (await alice(SeePuzzleRecord())).won == 1
