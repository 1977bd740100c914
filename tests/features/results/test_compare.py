"""Compare: how a server did at each step of a Mini."""

from bastion.core.commands.moves import MakeMoves
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.results.commands import Compare
from bastion.features.servers.commands.setup import HideOrShow
from bastion.words.results import comparison_summary
from tests.months import open_mini, solve_mini
from tests.puzzling import miss, play_right, puzzle_on, solve, wrong_moves


async def test_each_step_has_its_first_tries_and_its_commonest_miss(club, alice, bob):
    await solve_mini(alice)
    board = await play_right(bob, await open_mini(bob))
    wrong = wrong_moves(await puzzle_on(bob, board), board.position)
    await solve(bob, board, misses=2)
    for move in (wrong[-1], wrong[-1], wrong[-1], wrong[0]):
        guest = club.guest()
        second = await play_right(guest, await open_mini(guest))
        await solve(guest, await guest(MakeMoves(second.id, str(move))))
    compared = await bob(Compare(club.today))
    assert compared.players == 6
    assert [step.at_once for step in compared.steps] == [6, 1] + [6] * (len(compared.steps) - 2)
    assert compared.steps[0].commonest_miss is None
    assert compared.steps[1].commonest_miss == (board.position, wrong[-1], 3)
    assert compared.own.misses[1] == 2


async def test_nobody_who_can_still_play_that_date_sees_it(club, alice, bob):
    await solve_mini(alice)
    day = club.today
    await bob.refused(Compare(day), RankingRefusal.COMPARE_LATER)
    await miss(bob, await open_mini(bob))
    await bob.refused(Compare(day), RankingRefusal.COMPARE_LATER)
    club.skip(days=3)
    await bob.refused(Compare(day), RankingRefusal.COMPARE_LATER)
    await alice.at(None).refused(Compare(day), RankingRefusal.COMPARE_IN_A_SERVER)
    assert (await alice(Compare(day))).players == 1


async def test_no_figure_tells_of_a_hidden_player(club, alice, bob):
    await solve_mini(alice)
    alone, shy = await alice(Compare(club.today)), club.guest()
    await solve_mini(bob, misses=1)
    await solve_mini(shy, misses=2)
    await club.admin(HideOrShow(bob.id))
    await shy.set(rankings=False)
    assert await alice(Compare(club.today)) == alone


async def test_a_lone_unranked_finisher_is_not_told_that_nobody_finished(club, alice):
    await alice.set(rankings=False)
    await solve_mini(alice)
    (own,) = comparison_summary(await alice(Compare(club.today)))
    assert own.startswith("You: 🟩")
