"""Only a chosen move is judged, once, and what a puzzle says of it is so."""

from datetime import date

import pytest

from bastion.core.commands.moves import MakeMoves, Show, Tap
from bastion.core.days import ONE_DAY
from bastion.engine.moves import Move
from bastion.engine.puzzles.reasons import distinct_moves
from bastion.features.accounts.commands.account import DeleteData
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle, SeeMiniRecord, SeeMiniSolution
from bastion.features.puzzles.views import MiniResult
from bastion.words.boards import prompt
from bastion.words.puzzle_records import month_words
from renderer.month import draw_month
from tests.puzzling import by_number, miss, open_mini, play_right, puzzle_on, slash_mini, solve, wrong_moves
from tests.world import FIRST_DAY


@pytest.mark.parametrize("number", range(1, 8))
async def test_a_tap_or_a_typed_card_only_picks_the_card_up(alice, number):
    board = await alice(OpenPuzzle(number))
    for card, places in board.position.all_destinations().items():
        for command in (Tap(board.id, card), MakeMoves(board.id, str(card))) if places else ():
            held = await alice(command)
            assert (held.held, held.id, held.about.steps.total_misses) == (card, board.id, 0)


async def test_every_lit_card_of_a_mini_can_be_picked_up_and_put_back_with_no_miss(world):
    board = await slash_mini(world.alice)
    before = board.text
    lit = [label for label, each in board.buttons.items() if label[-1] in "♣♦♥♠" and not each.get("disabled")]
    assert lit
    for label in lit:
        await world.alice.click(board, label)
        assert f"Where should **{label}** go?" in board.text
        await world.alice.click(board, "Cancel")
        assert board.text == before


async def test_the_same_wrong_move_is_one_miss_with_the_same_answer_even_after_a_restart(club, alice):
    puzzle = by_number()[2]
    await alice(OpenPuzzle(2))
    move = wrong_moves(puzzle, puzzle.position)[0]
    first = await alice.move(str(move))
    await club.restart()
    for _ in range(3):
        again = await alice.move(str(move))
        assert (again.about.steps, prompt(again)) == (first.about.steps, prompt(first))
        assert again.about.was_taken_back


async def test_a_repeat_of_an_earlier_miss_is_free_and_is_the_move_that_is_answered(alice):
    first = await miss(alice, await alice(OpenPuzzle(2)))
    second = await miss(alice, first)
    again = await alice.move(str(first.about.miss.wrong.move))
    assert again.about.steps == second.about.steps and again.about.steps.total_misses == 2
    assert again.about.miss.wrong == first.about.miss.wrong


async def test_another_empty_place_of_the_same_kind_is_the_same_move(alice):
    number, card, places = next(
        (number, move.card, places)
        for number, each in by_number().items()
        for places in (each.position.empty_cells, each.position.empty_columns)
        for move in wrong_moves(each, each.position)
        if len(places) == 2 and move.to in places
    )
    await alice(OpenPuzzle(number))
    for place in places:
        assert (await alice.move(str(Move(card, place)))).about.steps.total_misses == 1


async def test_a_move_that_was_wrong_on_one_step_is_judged_afresh_on_the_next(alice):
    for number, puzzle in by_number().items():
        after = puzzle.position.play(puzzle.right_move(puzzle.position))
        if not any(map(after.fits_home, (card for _, card in after.tops()))) and (
            both := set(wrong_moves(puzzle, puzzle.position)) & set(wrong_moves(puzzle, after))
        ):
            await alice(OpenPuzzle(number))
            break
    await play_right(alice, await alice.move(str(min(both))))
    assert (await alice.move(str(min(both)))).about.steps.misses[:2] == (1, 1)


@pytest.mark.parametrize("boards_before", [1, 2])
async def test_a_third_miss_on_a_warm_up_boards_last_move_gets_no_tick(alice, boards_before):
    board = await alice(OpenMini())
    while board.about.puzzle <= boards_before or board.moves < len(board.about.steps.misses) - 1:
        board = await alice.move(str((await puzzle_on(alice, board)).right_move(board.position)))
    puzzle, position = await puzzle_on(alice, board), board.position
    moves = [move for _, card in position.tops() for move in distinct_moves(position, card)]
    for move in [move for move in moves if not puzzle.is_right(position, move)][:3]:
        board = await alice.move(str(move))
    assert board.about.steps.is_untried and "✅" not in prompt(await alice(Show(None)))
    assert "✅" not in prompt(board) and "❌" in prompt(board) and "so I played" in prompt(board)


async def test_a_past_mini_that_is_opened_after_watching_its_solution_is_with_help(club, alice, bob):
    day = FIRST_DAY
    club.skip(days=3)
    await alice(SeeMiniSolution(day))
    await club.restart()
    for guest, had_help in ((alice, True), (bob, False)):
        await solve(guest, await open_mini(guest, day))
        record = await guest(SeeMiniRecord(day))
        assert (record.days[day].had_help, record.perfect) == (had_help, not had_help)


async def test_deletion_forgets_which_solutions_were_watched(club, alice):
    club.skip(days=3)
    await alice(SeeMiniSolution(FIRST_DAY))
    await alice(DeleteData())
    assert not (await open_mini(alice, FIRST_DAY)).about.steps.hinted


async def test_watching_an_unfinished_minis_solution_changes_no_current_game(club, alice):
    await play_right(alice, await open_mini(alice))
    club.skip(days=2)
    deal = await alice.deal(1)
    await alice(SeeMiniSolution(FIRST_DAY))
    assert (await alice(Show(None))).id == deal.id
    assert (await open_mini(alice, FIRST_DAY)).about.steps.hinted == {1}


async def test_a_day_solved_late_is_told_from_one_of_a_streak_in_the_calendar_and_its_words(club, alice):
    day = date(2027, 1, 2)
    results = [MiniResult(misses, False, in_time) for misses in (0, 2) for in_time in (True, False)]
    assert len({draw_month(day.replace(day=1), {day: each}, day + ONE_DAY) for each in results}) == 4
    club.skip(days=1)
    await solve(alice, await open_mini(alice, FIRST_DAY))
    assert "1 Jan 2026: no misses · late" in month_words(await alice(SeeMiniRecord()))


async def test_puzzle_after_a_miss_resumes_the_unfinished_one_until_it_is_solved(club, alice):
    missed = await miss(alice, await alice(OpenPuzzle()))
    await alice.deal(1)
    await club.restart()
    resumed = await alice(OpenPuzzle())
    assert resumed.id == missed.id
    await solve(alice, resumed)
    assert (await alice(OpenPuzzle())).about.number != missed.about.number
