"""Judging, ratings and the Mini."""

import json
from datetime import timedelta

import pytest

import bastion
from bastion.core.commands.hints import Hint
from bastion.core.commands.moves import MakeMoves, Show, Undo
from bastion.core.refusals import RefusalCode
from bastion.core.views import Action, Ending
from bastion.engine.aids import collect
from bastion.engine.moves import count_moves, write_line
from bastion.features.accounts.commands.account import DeleteData, ExportData
from bastion.features.daily.commands import OpenDaily
from bastion.features.practice.commands.games import GoBack, Resume
from bastion.features.practice.commands.records import SeeRecord
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle, SeePuzzleRecord
from bastion.features.puzzles.refusals import PuzzleRefusal
from tests.puzzling import by_number, miss, open_mini, play_right, puzzle_on, solve, wrong_moves
from tests.world import FIRST_DAY


async def test_a_newcomer_gets_a_win_in_3_whose_idea_is_named_only_once_it_is_over(alice):
    board = await alice(OpenPuzzle())
    assert (board.about.number, len(board.about.steps.misses), board.about.steps.idea) == (1, 3, None)
    solved = await solve(alice, board)
    assert (solved.ending, solved.about.steps.idea) == (Ending.WON, by_number()[1].idea)
    assert solved.about.new_rating == (None, None, 4)
    await alice.refused(MakeMoves(None, "kh"), PuzzleRefusal.PUZZLE_OVER)


@pytest.mark.parametrize("number", [2, 3, 9])
async def test_a_first_move_is_right_exactly_when_the_solver_still_wins_in_time(club, number):
    puzzle = by_number()[number]
    for move in puzzle.position.legal_moves():
        guest = club.guest()
        board = await guest(MakeMoves((await guest(OpenPuzzle(number))).id, str(move)))
        rest = bastion.solve(puzzle.position.play(move), "shortest")
        is_right = rest.verdict == "winnable" and count_moves(rest.moves) == puzzle.par - 1
        assert (board.about.miss is None) == is_right
        assert board.position == (collect(puzzle.position.play(move))[0] if is_right else puzzle.position)


async def test_the_third_miss_on_a_step_plays_a_right_move_and_an_illegal_move_is_no_miss(alice):
    board = await alice(OpenPuzzle(2))
    covered = next(column[0] for column in board.position.columns if len(column) > 1)
    await alice.refused(MakeMoves(board.id, f"{covered}>home"), RefusalCode.BAD_MOVE)
    await alice.refused(Undo(board.id), PuzzleRefusal.NOT_IN_A_PUZZLE)
    for misses in (1, 2, 3):
        board = await miss(alice, board)
        assert (board.about.steps.misses[0], board.about.steps.done) == (misses, misses // 3)
    assert by_number()[2].is_right(by_number()[2].position, board.about.miss.played_instead)


async def test_cards_go_home_whatever_the_settings_and_a_list_stops_at_its_first_miss(alice):
    await alice.set(auto_collect=False, auto_complete=False, coach=True, public=True)
    board, puzzle = await alice(OpenPuzzle(3)), by_number()[3]
    first, *rest = puzzle.solution()
    after = collect(puzzle.position.play(first))[0]
    board = await alice.move(write_line([first, wrong_moves(puzzle, after)[0], *rest]))
    assert (board.position, board.about.steps.misses[:2]) == (after, (0, 1))
    assert not board.is_public and board.outlook is None
    assert (await alice.move(write_line(rest))).ending is Ending.WON


async def test_a_puzzle_survives_a_restart_and_leaves_other_games_as_they_were(club, alice):
    await alice.deal(1)
    practice, daily = await alice.move("9c"), await alice(OpenDaily())
    board = await play_right(alice, await miss(alice, await alice(OpenPuzzle(2))))
    await club.restart()
    assert (await alice(Show(None))).about == board.about
    await solve(alice, board)
    assert (await alice(GoBack())).id == daily.id
    assert (await alice(Resume())).id == practice.id
    assert not (await alice(SeeRecord())).results


@pytest.mark.parametrize("slip", ["miss", "hint"])
async def test_a_miss_or_a_hint_is_a_loss_at_once_and_only_a_first_try_counts(club, alice, slip):
    board = await alice(OpenPuzzle(2))
    board = await (miss(alice, board) if slip == "miss" else alice.insist(Hint(board.id)))
    lost = await alice(SeePuzzleRecord())
    assert (lost.won, lost.tried) == (0, 1) and (await club.sql("SELECT rating FROM puzzle_ratings"))[0][
        0
    ] < 1500
    assert (await club.sql("SELECT rating FROM puzzles WHERE number = 2"))[0][0] > by_number()[2].rating
    await solve(alice, board, misses=1)
    again = await solve(alice, await alice(OpenPuzzle(2)))
    assert (again.about.is_rated, again.about.new_rating) == (False, None)
    assert await alice(SeePuzzleRecord()) == lost


async def test_a_rated_puzzle_cannot_be_walked_away_from(club, alice):
    waiting = await alice(OpenPuzzle(7))
    question = await alice.refused(OpenPuzzle(8), PuzzleRefusal.WOULD_BE_UNRATED)
    assert question.board.id == waiting.id and await club.sql("SELECT number FROM puzzle_tries") == [(7,)]
    assert not (await solve(alice, await alice(question.go_ahead))).about.is_rated
    await club.restart()
    assert (await alice(OpenPuzzle())).id == waiting.id
    await club.sql("UPDATE games SET position = 'damaged'")
    afresh = await alice(OpenPuzzle())
    assert (afresh.about.number, afresh.about.is_rated) == (7, True)


async def test_puzzles_never_repeat_and_follow_the_players_level(alice, bob):
    seen = {alice: [], bob: []}
    for guest, misses in ((alice, 0), (bob, 1)):
        for _ in range(8):
            seen[guest].append((await solve(guest, await guest(OpenPuzzle()), misses)).about.number)
        assert len(set(seen[guest])) == 8
    strong, weak = (by_number()[seen[guest][-1]].rating for guest in (alice, bob))
    assert strong > weak + 400
    record = await bob(SeePuzzleRecord())
    assert (record.weakest.won, (await alice(SeePuzzleRecord())).weakest) == (0, None)


async def test_the_stock_grows_before_a_player_reaches_its_end(club, alice):
    await solve(alice, await alice(OpenPuzzle()))
    await club.sql("DELETE FROM puzzles WHERE number > 3")
    await alice(OpenPuzzle())
    await club.app.background.join()
    stored = await club.sql("SELECT number, puzzle FROM puzzles WHERE number > 3 ORDER BY number")
    assert stored == [(number, by_number()[number].write()) for number in range(4, 11)]


async def test_the_mini_is_one_try_for_everyone_and_keeps_the_streak(club, alice, bob):
    solved = await solve(alice, await alice(OpenMini()), misses=2)
    assert (solved.about.standing.streak.current, solved.actions) == (1, {Action.SHARE})
    assert (await alice(OpenMini())).id == solved.id
    assert (await puzzle_on(bob, await open_mini(bob))) == await puzzle_on(alice, solved)
    assert await club.sql("SELECT misses FROM mini_wins") == [(2,)]
    club.skip(days=1)
    await alice.win_daily()
    club.skip(days=1)
    assert (await solve(alice, await alice(OpenMini()))).about.standing.streak.current == 3


async def test_a_hint_in_todays_mini_asks_first_and_a_past_mini_is_unranked(club, alice):
    board = await open_mini(alice)
    question = await alice.refused(Hint(board.id), RefusalCode.WOULD_BE_HELP)
    await solve(alice, await alice(question.go_ahead))
    past = await alice(Hint((await alice(OpenMini(FIRST_DAY - timedelta(1)))).id))
    assert not (await solve(alice, past)).about.is_ranked
    assert await club.sql("SELECT day FROM mini_wins WHERE aided") == [(str(FIRST_DAY),)]
    assert await club.sql("SELECT count(*) FROM mini_wins") == [(1,)]
    await alice.refused(OpenMini(FIRST_DAY + timedelta(1)), RefusalCode.DAY_TO_COME)


async def test_export_and_deletion_cover_puzzles_and_give_away_no_answer(club, alice):
    await solve(alice, await alice(OpenPuzzle()))
    await solve(alice, await alice(OpenMini()))
    await alice(OpenPuzzle(2))
    with (await alice(ExportData(10**7))).file as file:
        text = file.read().decode()
    data = json.loads(text)
    assert [len(data[name]) for name in ("puzzle_tries", "puzzle_rating", "mini_wins")] == [2, 1, 1]
    assert by_number()[2].answers[:12] not in text
    await alice(DeleteData())
    for table in ("puzzle_tries", "puzzle_ratings", "mini_wins", "games"):
        assert await club.sql(f"SELECT count(*) FROM {table}") == [(0,)]
