import asyncio

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Show, Tap
from bastion.core.refusals import Refusal
from bastion.core.views import Ending
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.puzzles.commands import OpenPuzzle
from bastion.features.races.commands import JoinRace, PostRace, SeeBestRace, SeeRace, StopRacing
from bastion.features.races.refusals import RaceRefusal
from bastion.features.servers.commands.setup import HideOrShow
from bastion.words.boards import prompt
from tests.puzzling import miss, play_right, puzzle_on, solve


@pytest.fixture
async def race(alice):
    return (await alice(PostRace("en")))[0].id


async def table(guest, race):
    return [
        (each.place, each.player_id, each.solved, each.misses) for each in (await guest(SeeRace(race))).racers
    ]


async def test_everyone_gets_the_same_rising_puzzles_and_the_last_ends_the_race(alice, bob, race):
    board, pars = await alice(JoinRace(race)), []
    assert (await bob(JoinRace(race))).position == board.position
    await alice.refused(Hint(board.id), RaceRefusal.NO_HINTS)
    while not board.ending:
        pars.append((await puzzle_on(alice, board)).par)
        board = await solve(alice, board)
    assert pars == sorted([*range(3, 10)] * 3)
    assert await table(bob, race) == [(1, alice.id, 21, 0), (2, bob.id, 0, 0)]


async def test_most_solved_wins_then_fewest_misses_and_guessing_earns_nothing(club, alice, bob, race):
    carol = club.guest()
    for guest, misses in ((alice, 1), (bob, 0), (carol, 3)):
        await solve(guest, await guest(JoinRace(race)), misses)
    assert await table(alice, race) == [(1, bob.id, 1, 0), (2, alice.id, 1, 1), (3, carol.id, 0, 3)]


async def test_each_racer_has_three_minutes_through_a_restart_and_the_late_are_turned_away(
    club, alice, bob, race
):
    club.skip(hours=1)
    hers = await solve(alice, await alice(JoinRace(race)))
    club.skip(seconds=179)
    his = await bob(JoinRace(race))
    await club.restart()
    hers = await play_right(alice, hers)
    club.skip(seconds=1)
    final = (await alice.refused(MakeMoves(hers.id, "kh"))).board
    assert (final.ending, final.about.solved, final.about.result.best_before) == (Ending.OUT_OF_TIME, 1, 0)
    await club.guest().refused(JoinRace(race), RaceRefusal.RACE_CLOSED)
    await solve(bob, his)
    assert not (await bob(SeeRace(race))).is_over
    club.skip(seconds=179)
    assert (await bob(SeeRace(race))).is_over
    assert await alice(SeeBestRace()) == 1


async def test_ten_may_join_and_a_doubled_click_takes_one_place(club, alice, race):
    guests = [alice, alice, *(club.guest() for _ in range(11))]
    boards = await asyncio.gather(*(guest(JoinRace(race)) for guest in guests), return_exceptions=True)
    assert len({board.id.game_id for board in boards if not isinstance(board, Refusal)}) == 10
    assert {each.code for each in boards if isinstance(each, Refusal)} == {RaceRefusal.RACE_FULL}
    await alice.at(77).refused(SeeRace(race), RaceRefusal.RACE_CLOSED)


async def test_a_leavers_score_stands_and_they_cannot_start_again(alice, race):
    board = await solve(alice, await alice(JoinRace(race)))
    assert (await alice.insist(StopRacing(board.id))).ending is Ending.OUT_OF_TIME
    assert (await alice(JoinRace(race))).ending is (await alice(Show(None))).ending is Ending.OUT_OF_TIME
    assert await table(alice, race) == [(1, alice.id, 1, 0)]


async def test_all_who_ask_for_a_rematch_get_the_same_one(alice, bob, race):
    (hers, is_new), (his, is_new_too) = [await guest(PostRace("en", race)) for guest in (alice, bob)]
    assert (hers.id == his.id != race, is_new, is_new_too) == (True, True, False)


async def test_the_hidden_the_unranked_and_the_deleted_are_not_named(club, alice, bob, race):
    carol, dave = club.guest(), club.guest()
    for guest in (alice, bob, carol, dave):
        await guest(JoinRace(race))
    await club.admin(HideOrShow(alice.id))
    await bob.set(rankings=False)
    await carol(DeleteData())
    assert await table(dave, race) == [(1, dave.id, 0, 0)]


async def test_a_puzzle_met_in_a_race_has_had_its_first_try(club, alice, race):
    await alice(JoinRace(race))
    ((numbers,),) = await club.sql("SELECT numbers FROM races")
    met, still_to_come = map(int, numbers.split()[:2])
    assert not (await alice(OpenPuzzle(met))).about.is_rated
    assert (await alice(OpenPuzzle(still_to_come))).about.is_rated


@pytest.mark.parametrize("step", [0, 2])
async def test_a_puzzle_in_which_the_bot_moved_is_said_not_to_count_as_the_next_begins(alice, race, step):
    await alice.club.sql("UPDATE races SET numbers = '22 8 15'")  # the first has a wrong last move
    board = await alice(JoinRace(race))
    for _ in range(step):
        board = await play_right(alice, board)
    for _ in range(3):
        board = await miss(alice, board)
    if not step:
        assert "it will not count" in prompt(board)
        board = await solve(alice, board)
    *last_miss, verdict, _ = prompt(board).split("\n")
    assert verdict == "Puzzle 1 does not count, since I had to move in it." and bool(last_miss) == bool(step)
    assert (board.about.solved, board.about.clues) == (0, None)
    assert prompt(await solve(alice, board)) == "✅ You solved puzzle 2.\n**Here is puzzle 3.**"


async def test_stopping_a_race_asks_first(alice):
    race, _ = await alice(PostRace("en"))
    question = await alice.refused(
        StopRacing((await alice(JoinRace(race.id))).id), RaceRefusal.WOULD_STOP_RACING
    )
    assert (await alice(SeeRace(race.id))).is_running
    assert (await alice(question.go_ahead)).ending
    assert not (await alice(SeeRace(race.id))).is_running


async def test_only_a_chosen_place_is_judged(alice, race):
    board = await alice(JoinRace(race))
    for card in {move.card for move in board.position.legal_moves()}:
        for command in (Tap(board.id, card), MakeMoves(board.id, str(card))):
            held = await alice(command)
            assert (held.held, held.id, held.about.misses) == (card, board.id, 0)
