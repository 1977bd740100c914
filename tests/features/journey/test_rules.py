"""The Journey at the door: stars, what opens a level, help, and what is kept."""

import json

import pytest

import bastion
from bastion import Effort, Verdict
from bastion.core.commands.hints import Hint, Rewind
from bastion.core.commands.moves import Redo, Restart, Tap, Undo
from bastion.core.refusals import RefusalCode
from bastion.core.views import Action, Board
from bastion.engine.moves import count_moves
from bastion.engine.puzzles import Puzzle
from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.journey.commands import (
    GoOn,
    OpenLevel,
    RewindToPar,
    SeeMap,
    SeeOpening,
    SkipLevel,
)
from bastion.features.journey.refusals import JourneyRefusal
from bastion.features.journey.views import Map, Opening, Progress
from bastion.features.practice.commands.games import GoBack
from bastion.features.puzzles.commands import OpenMini
from bastion.features.puzzles.views import AboutMini
from tests.features.journey.playing import line_of, paid_moves, reach, way_to_a_dead_end, win
from tests.puzzling import miss, play_right

LEVEL = 30  # open to anyone, as the last of its chapter


async def stars_of(guest):
    return dict((await guest(SeeMap())).progress.by_level)


@pytest.mark.parametrize(("detours", "stars"), [(0, 3), (1, 2), (2, 1)])
async def test_par_earns_three_stars_near_par_two_and_any_win_one(alice, detours, stars):
    won = await win(alice, LEVEL, detours)
    assert (won.moves, won.about.standing.stars) == (bastion.level(LEVEL).par + 2 * detours, stars)
    assert await stars_of(alice) == {LEVEL: stars}


async def test_the_best_stands_over_a_restart_of_the_bot(club, alice):
    for detours, best in ((2, 1), (0, 3), (1, 3)):
        assert (await win(alice, LEVEL, detours)).about.standing.best == best
        await club.restart()
        assert await stars_of(alice) == {LEVEL: best}


async def test_a_hint_costs_the_third_star_for_that_try_only(alice):
    await alice(OpenLevel(LEVEL))
    assert (await alice(Hint(None))).advice.move == paid_moves(LEVEL)[0]
    assert (await alice.move(line_of(LEVEL))).about.standing.stars == 2
    await alice(Restart(None))
    assert (await alice.move(line_of(LEVEL))).about.standing.stars == 3


async def test_undoing_a_restart_brings_back_the_help_of_that_try(alice):
    first, *rest = map(str, paid_moves(LEVEL))
    await alice(OpenLevel(LEVEL))
    await alice(Hint(None))
    await alice.move(first)
    assert not (await alice(Restart(None))).about.is_helped
    assert (await alice(Undo(None))).about.is_helped
    assert (await alice.move(" ".join(rest))).about.standing.stars == 2


async def test_hints_win_from_off_the_solution(alice):
    board = await alice(OpenLevel(LEVEL))
    start = board.position
    stray = next(
        move
        for move in start.legal_moves()
        if move.card != paid_moves(LEVEL)[0].card and bastion.solve(start.play(move)).moves
    )
    board = await alice.move(str(stray))
    while not board.ending:
        board = await alice.move(str((await alice(Hint(None))).advice.move))
    assert board.about.is_helped and board.about.standing.stars in (1, 2)


@pytest.mark.parametrize(("misses", "stars"), [(0, 3), (1, 2), (3, 1)])
async def test_in_the_first_chapter_a_miss_is_taken_back_and_costs_stars(alice, misses, stars):
    board = await alice(OpenLevel(10))
    for _ in range(misses):
        board = await miss(alice, board)
    assert board.moves == (misses == 3) and Action.UNDO not in board.actions
    while not board.ending:
        board = await play_right(alice, board)
    assert await stars_of(alice) == {10: stars}
    assert (await win(alice, 10)).about.standing.stars == 3


async def test_after_the_first_chapter_no_move_is_judged_and_taps_follow_the_setting(alice):
    board = await alice(OpenLevel(LEVEL))
    card = next(move.card for move in board.position.legal_moves() if move.card != paid_moves(LEVEL)[0].card)
    assert (await alice(Tap(None, card))).moves == 1
    assert (await alice(Undo(None))).position == board.position
    await alice.set(autoplay=False)
    assert (await alice(Tap(None, card))).held == card


async def test_a_win_opens_the_next_level_and_no_other(alice):
    await alice.refused(OpenLevel(2), JourneyRefusal.LEVEL_CLOSED)
    await win(alice, 1)
    assert (await alice(GoOn())).about.standing.level.number == 2
    await alice.refused(GoOn(3), JourneyRefusal.LEVEL_CLOSED)


@pytest.mark.parametrize("command", [OpenLevel(0), OpenLevel(101), GoOn(0), SeeMap(11), SeeOpening(1)])
async def test_what_does_not_exist_is_refused(alice, command):
    await alice.refused(command, RefusalCode.NO_SUCH_THING)


async def test_winning_a_chapters_last_level_opens_the_chapter_and_the_next_begins_with_its_opening(alice):
    await win(alice, LEVEL)
    progress = (await alice(SeeMap())).progress
    opened = {number for number in range(1, 101) if progress.is_open(number)}
    assert opened == {1, *range(21, 32), *range(10, 101, 10)}
    opening = await alice(GoOn())
    assert isinstance(opening, Opening) and (opening.chapter, opening.level) == (4, 31)
    await alice(OpenLevel(31))
    assert isinstance(await alice(GoOn()), Board)


async def test_a_level_can_be_skipped_only_after_a_real_try(alice):
    board = await reach(alice, 12)
    for _ in range(bastion.level(12).par):
        await alice.refused(SkipLevel(None), JourneyRefusal.TRY_FIRST)
        await alice.move(str(paid_moves(12)[0]))
        board = await alice(Undo(None))
    assert board.about.standing.may_skip
    assert (await alice(SkipLevel(None))).about.standing.level.number == 13
    assert (await stars_of(alice))[12] == 0
    assert (await win(alice, 12)).about.standing.best == (await stars_of(alice))[12] == 3


async def test_a_chapter_that_was_jumped_to_cannot_be_opened_by_skipping(alice):
    await alice(OpenLevel(LEVEL))
    await alice.move(line_of(LEVEL, detours=3).rpartition(" ")[0])
    await alice.refused(SkipLevel(None), JourneyRefusal.TRY_FIRST)


async def test_a_lost_level_offers_the_move_that_lost_it(alice):
    number, way = next((each, way) for each in (20, 30, 40, 50) if (way := way_to_a_dead_end(each)))
    await alice(OpenLevel(number))
    assert Action.REWIND in (await alice.move(way)).actions
    board = await alice(Rewind(None))
    assert bastion.solve(board.position).verdict is Verdict.WINNABLE and board.about.is_helped
    assert bastion.solve(board.position.play_all(board.advice.blunder.moves)).verdict is Verdict.IMPOSSIBLE


@pytest.mark.parametrize("number", [20, LEVEL, 60])
async def test_missing_par_twice_offers_the_move_that_cost_it(alice, number):
    assert not (await win(alice, number, detours=1)).about.offers_mistake
    await alice.refused(RewindToPar(None), RefusalCode.NOT_IN_THIS_GAME)
    assert (await win(alice, number, detours=1)).about.offers_mistake
    board, par = await alice(RewindToPar(None)), bastion.level(number).par

    def shortest_win(board):
        return board.moves + count_moves(bastion.solve(board.position, Effort.SHORTEST).moves)

    mistake = board.about.mistake
    assert shortest_win(board) == par and board.about.is_helped
    after = await alice(Redo(None))
    assert (after.last_turn, after.moves) == (mistake.moves, mistake.move_number)
    assert shortest_win(after) >= mistake.cost.moves > par


async def test_the_warm_up_is_the_first_three_levels(alice):
    board = await alice(OpenMini())
    for number in (1, 2, 3):
        assert board.position == bastion.level(number).position
        board = await alice.move(line_of(number))
        assert await stars_of(alice) == dict.fromkeys(range(1, number + 1), 3)
    assert isinstance(board.about, AboutMini)
    assert (await alice(GoOn())).about.standing.level.number == 4


async def test_the_journey_runs_no_search_and_leaves_other_games_and_records_alone(club, alice, monkeypatch):
    game = await alice.deal(1)
    for name in ("run", "run_long", "make"):
        monkeypatch.setattr(club.app.workers, name, None)
    for number in range(1, 101):
        await alice(GoOn())
        assert (await win(alice, number)).about.standing.stars == 3
        club.skip(seconds=5)
    shown = await alice(GoOn())
    assert isinstance(shown, Map) and shown.progress.by_chapter == (30,) * 10
    assert (await alice(GoBack())).id == game.id
    for table in ("daily_wins", "mini_wins", "puzzle_tries", "help"):
        assert await club.sql(f"SELECT * FROM {table}") == []


def test_past_the_last_level_the_next_is_the_first_that_is_not_won():
    assert Progress({**dict.fromkeys(range(1, 101), 1), 17: 0}).next_level == 17


async def test_stars_are_exported_and_deleted(club, alice, bob):
    for guest in (alice, bob):
        await win(guest, 1)
    with (await alice(ExportData(10**6))).file as file:
        assert json.load(file)["journey"] == [{"level": 1, "stars": 3}]
    await alice(DeleteData())
    assert await club.sql("SELECT player_id FROM journey_stars") == [(bob.id,)]


def test_each_judged_level_carries_its_own_answers():
    for number in range(1, 11):
        level = bastion.level(number)
        puzzle = Puzzle.read(level.puzzle)
        assert (puzzle.position, puzzle.par) == (level.position, level.par)
