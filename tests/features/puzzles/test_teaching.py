"""The warm-up, what misses and right moves tell, solutions, ratings and the record, at the door."""

import json
import re
from datetime import date

import pytest

from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Show, Tap
from bastion.core.days import ONE_DAY
from bastion.core.refusals import RefusalCode
from bastion.engine.puzzles import advise, ideas_of
from bastion.features.daily.commands import OpenDaily
from bastion.features.puzzles.commands import (
    OpenMini,
    OpenPuzzle,
    PractiseWeakestIdea,
    SeeMiniRecord,
    SeeMiniSolution,
    SeePuzzleRecord,
    SeeSolution,
)
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.views import AboutMini, AboutWarmUp
from bastion.words.boards import prompt, status, victory
from bastion.words.puzzle_records import spread_words
from tests.months import solve_mini
from tests.puzzling import by_number, distinct_wrong_moves, miss, open_mini, play_right, puzzle_on, solve
from tests.world import FIRST_DAY


async def warm_up(guest, board):
    """Play it by taps, and count them."""
    taps = 0
    while isinstance(board.about, AboutWarmUp):
        assert 52 - board.position.cards_home <= 12
        move = (await puzzle_on(guest, board)).right_move(board.position)
        board, taps = await guest(Tap(board.id, move.card)), taps + 1
        if board.held:
            board, taps = await guest(MakeMoves(board.id, str(move))), taps + 1
    return board, taps


@pytest.mark.parametrize("day", [None, FIRST_DAY - ONE_DAY])
async def test_a_newcomer_is_led_through_the_warm_up_in_eight_taps_to_the_mini_asked_for(club, alice, day):
    await alice.deal(1)  # opened, as the table does unasked, but not played
    first = await alice(OpenMini(day))
    await club.restart()
    assert (await alice(OpenMini(day))).id == first.id
    board, taps = await warm_up(alice, first)
    assert (taps, board.about.day, board.about.steps.total_misses) == (8, day or FIRST_DAY, 0)
    assert "You're ready" in prompt(board) and (await alice(Show(None))).id == board.id
    club.skip(days=1)
    assert isinstance((await alice(OpenMini())).about, AboutMini)
    assert (await alice(SeeMiniRecord())).played == (await alice(SeePuzzleRecord())).tried == 0


@pytest.mark.parametrize("earlier", ["skipped", "game", "daily", "puzzle"])
async def test_the_warm_up_is_not_offered_to_one_who_has_played_or_skipped_it(club, alice, earlier):
    if earlier == "skipped":
        await alice(OpenMini())
        await open_mini(alice)
    elif earlier == "puzzle":
        await miss(alice, await alice(OpenPuzzle()))
    else:
        board = await (alice.deal(1) if earlier == "game" else alice(OpenDaily()))
        await alice.move(str(board.position.legal_moves()[0]))
    club.skip(days=1)
    assert isinstance((await alice(OpenMini())).about, AboutMini)


@pytest.mark.parametrize("number", [2, 4])
async def test_each_miss_on_a_step_gives_its_cost_and_then_a_nudge_the_cards_and_the_move(club, number):
    puzzle = by_number()[number]
    advice = advise(puzzle, puzzle.position)
    wrong = distinct_wrong_moves(puzzle, puzzle.position)
    for move in wrong[::3]:
        guest, others = club.guest(), [each for each in wrong if each != move]
        await guest(OpenPuzzle(number))
        first, second, third = [await guest.move(str(each)) for each in (move, *others[:2])]
        for board in (first, second, third):
            assert re.search(r"takes (at least )?\d+ moves|cannot be won", prompt(board))
        assert first.about.clues == (move, first.about.miss.nudge.ruled_out(puzzle.position), None, None)
        assert second.about.clues == (
            others[0],
            first.about.clues.ruled_out,
            advice.aim.card,
            advice.move.card,
        )
        assert prompt(first).split("\n")[1] == prompt(second).split("\n")[1]
        assert f"**{advice.move.card.label}**" in prompt(second)
        assert third.last_turn[0] == advice.move and "so I played" in prompt(third) and not third.about.clues
        assert f"in **{puzzle.par - 1} more moves**" in status(third)


async def test_a_right_move_names_the_cards_that_it_sent_home(alice):
    board, named = await alice(OpenPuzzle(4)), 0
    for _ in range(by_number()[4].par - 1):
        board = await play_right(alice, board)
        assert board.about.feedback.played.home == tuple(move.card for move in board.last_turn[1:])
        assert prompt(board).startswith("✅ Right.")
        if board.last_turn[1:]:
            named += board.last_turn[1].card.label in prompt(board)
    assert named


async def test_a_game_from_before_wrong_moves_were_kept_says_what_it_can(club, alice):
    board = await alice(OpenPuzzle(2))
    for misses, words in ((1, "was a miss"), (2, "so I played")):
        for _ in range(misses):
            board = await miss(alice, board)
        memo = {"misses": [0] * board.about.steps.total_misses, "number": 2}
        await club.sql("UPDATE games SET memo = $1", json.dumps(memo))
        assert words in prompt(await alice(Show(None)))


async def test_a_minis_solution_is_secret_until_one_has_finished_or_its_date_has_ended_everywhere(
    club, alice, bob
):
    solved, begun = await solve_mini(alice), await open_mini(bob)
    steps = (await alice(SeeMiniSolution(FIRST_DAY))).steps
    assert len(steps) == solved.moves and steps[-1].after.is_won
    await bob.refused(SeeSolution(begun.id), PuzzleRefusal.SOLUTION_LATER)
    await bob.refused(SeeSolution(solved.id), RefusalCode.NOT_YOUR_GAME)
    club.skip(hours=35)
    for day in (FIRST_DAY, FIRST_DAY + 9 * ONE_DAY):
        await bob.refused(SeeMiniSolution(day), PuzzleRefusal.SOLUTION_LATER)
    club.skip(hours=1)
    assert len((await bob(SeeMiniSolution(FIRST_DAY))).steps) == len(steps)


async def test_a_rating_is_shown_after_five_puzzles_and_then_moves_by_at_most_100_in_view(alice):
    for to_go in (4, 3, 2, 1):
        solved = await solve(alice, await alice(OpenPuzzle()))
        assert f"after {to_go} more" in victory(solved)[-1] and not (await alice(SeePuzzleRecord())).ratings
    fifth = await solve(alice, await alice(OpenPuzzle()))
    (rating,) = (await alice(SeePuzzleRecord())).ratings
    assert victory(fifth)[-1] == f"Your rating is now {rating}."
    missed = await miss(alice, await alice(OpenPuzzle(8)))  # an easy one
    assert f"Your rating: {rating - 100} (-100)" in status(missed)
    question = await alice.refused(Hint((await alice(OpenPuzzle(15))).id), RefusalCode.WOULD_BE_HELP)
    assert (await alice(SeePuzzleRecord())).ratings == [rating, rating - 100]
    hinted = await alice(question.go_ahead)
    assert f"Your rating: {rating - 200} (-100)" in status(hinted)
    assert hinted.advice.move == advise(by_number()[15], hinted.position).move


async def test_the_record_counts_minis_and_lists_the_months_days(club, alice):
    for misses in (0, 2, None, 7):
        if misses is not None:
            await solve_mini(alice, misses)
        club.skip(days=1)
    await solve(alice, await alice(OpenMini(FIRST_DAY - ONE_DAY)))
    record = await alice(SeeMiniRecord())
    assert (record.played, record.perfect, record.spread) == (4, 2, [2, 0, 1, 0, 0, 1])
    assert record.streak.current == 3
    assert [result and result.misses for result in record.days.values()] == [0, 2, None, 7, None]
    assert spread_words(record) == "By misses: `0` ×2 · `2` ×1 · `5+` ×1" and record.later is None
    december = await alice(SeeMiniRecord(record.earlier))
    assert december.days[FIRST_DAY - ONE_DAY] == (0, False, False) and december.later == FIRST_DAY
    for far, month in ((date.min, date(2025, 1, 1)), (date.max, FIRST_DAY)):
        assert (await alice(SeeMiniRecord(far))).month == month


async def test_the_weakest_idea_in_minis_is_practised_on_unseen_puzzles_and_unrated(club, alice):
    await alice.refused(PractiseWeakestIdea(), PuzzleRefusal.NO_WEAK_IDEA)
    club.skip(days=10)
    for _ in range(2):
        idea = (await solve_mini(alice, misses=1)).about.steps.idea
        club.skip(days=1)
    waiting, seen = await alice(OpenPuzzle()), set()
    for _ in range(2):
        board = await alice(PractiseWeakestIdea())
        assert board.about.practised is idea and idea in ideas_of(await puzzle_on(alice, board))
        assert not (await solve(alice, board)).about.is_rated
        seen.add(board.about.number)
    assert len(seen - {waiting.about.number}) == 2 and (await alice(OpenPuzzle())).id == waiting.id
