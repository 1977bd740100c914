import re

import pytest

import bastion
from bastion import Verdict
from bastion.services.solver import searches
from bastion.words.moves import move_words
from tests.features.practice.losing import losing_line
from tests.world import solution, winning_text, with_detours


async def follow_hints(person, board):
    for _ in range(60):
        if "You won" in board.text:
            return
        await person.click(board, "Hint")
        await person.click(board, "Play hint")
    raise AssertionError("the hints did not win")


@pytest.mark.parametrize(
    ("deal", "game", "off"), [(1, "bastion", []), (2, "fortress", []), (3, "bastion", ["Auto-collect"])]
)
async def test_following_hints_wins(world, deal, game, off):
    await world.alice.switch(*off)
    board = await world.alice.slash("play", deal=deal, game=game)
    await follow_hints(world.alice, board)
    assert "Won with help" in board.text


async def test_only_hearts_are_left_to_be_drawn_as_emoji_in_hints_and_menus(world):
    board, shown = await world.alice.slash("play", deal=2), ""
    while "You won" not in board.text:
        await world.alice.click(board, "Hint")
        shown += board.embedded + "".join(option["label"] for option in board.menu["options"])
        await world.alice.click(board, "Play hint")
    assert set(re.findall("[♠♣♦♥]\ufe0e?", shown)) == {"♠\ufe0e", "♣\ufe0e", "♦\ufe0e", "♥"}


async def test_hints_win_after_the_player_wanders_off_and_the_bot_restarts(world):
    board = await world.alice.slash("play", deal=2)
    await world.alice.click(board, "Hint")
    await world.restart()
    straight = winning_text(2).split()
    line = with_detours(bastion.deal(2), straight, 1)
    astray = next(at for at, move in enumerate(line) if move != straight[at])
    board = await world.alice.slash("move", moves=" ".join(line[: astray + 1]))
    await follow_hints(world.alice, board)
    assert "You won" in board.text


async def test_a_hint_is_drawn_and_said_with_its_purpose(world):
    board = await world.alice.slash("play", deal=2)
    line = solution(2)
    first_home = next(
        at for at, move in enumerate(line) if at and move.goes_home and not line[at - 1].goes_home
    )
    await world.app.book.with_line(0, bastion.Variant.BASTION, 2)
    if first_home > 1:
        board = await world.alice.slash("move", moves=" ".join(map(str, line[: first_home - 1])))
    hinted = await world.alice.slash("hint")
    words = move_words(bastion.deal(2).play_all(line[: first_home - 1]), line[first_home - 1])
    assert f"Hint: **{words}** frees {line[first_home].card.label}." in hinted.text
    assert hinted.file != board.file
    assert "Hint" not in hinted.buttons


async def test_a_lost_game_names_the_move_and_rewinds_to_just_before_it(world):
    moves, number, words = losing_line(1)
    await world.alice.slash("play", deal=1)
    board = await world.alice.slash("move", moves=moves)
    await world.alice.click(board, "Hint")
    assert f"cannot be won now. It was lost by move {number}, **{words}**" in board.text
    await world.alice.click(board, "Rewind")
    assert f"**{number - 1} move" in board.text
    assert "Redo" in board.enabled
    await follow_hints(world.alice, board)


@pytest.mark.parametrize("deal", [46, 795])
async def test_a_deal_that_never_could_be_won_says_so(world, deal):
    board = await world.alice.slash("play", deal=deal)
    assert "never could be won" in (await world.alice.click(board, "Hint")).text
    assert "Rewind" not in board.buttons


async def test_a_search_that_cannot_tell_says_so_and_is_not_help(world, monkeypatch):
    async def in_process(asker, job, *arguments):
        return job(*arguments)

    board = await world.alice.slash("play", deal=1)
    monkeypatch.setattr(world.app.workers, "run", in_process)
    monkeypatch.setattr(searches, "solve", lambda position, effort: bastion.solve(position, effort, budget=1))
    assert "can't tell" in (await world.alice.click(board, "Hint")).text
    assert world.sql("SELECT count(*) FROM help") == [(0,)]


async def test_the_coach_follows_the_verdict_and_counts_as_help(world):
    await world.alice.switch("Coach")
    moves, *_ = losing_line(1, more=0)
    good, bad = moves.rsplit(" ", 1)
    await world.alice.slash("play", deal=1)
    assert await world.app.workers.run(0, searches.verdict_of, bastion.deal(1)) is Verdict.WINNABLE
    assert "can still be won" in (await world.alice.slash("move", moves=good)).text
    board = await world.alice.slash("move", moves=bad)
    assert "Rewind" in board.enabled
    assert "with help" in board.text


async def test_the_win_is_measured_against_par_once_it_is_proven(world):
    await world.alice.slash("play", deal=3)
    await world.app.book.prove_par(bastion.Variant.BASTION, 3, 10**6)
    line = winning_text(3, effort="shortest")
    won = await world.alice.slash("move", moves=" ".join(with_detours(bastion.deal(3), line.split(), 1)))
    assert "You won in 16 moves!\nThat's 2 moves over par: the shortest win takes 14." in won.text
    await world.alice.click(won, "Again")
    assert "That's par" in (await world.alice.slash("move", moves=line)).text


async def test_a_review_finds_the_wasted_moves_and_shows_the_solvers_line(world):
    await world.alice.slash("play", deal=3)
    line = with_detours(bastion.deal(3), winning_text(3, effort="shortest").split(), 2)
    board = await world.alice.slash("move", moves=" ".join(line))
    await world.alice.click(board, "Review")
    assert "4 moves could have been saved" in board.text
    assert "It wasted" in (await world.alice.click(board, "Next mistake")).text
    assert "move 18 of 18" in (await world.alice.click(board, "End")).text
    assert "Next" not in board.enabled
    await world.alice.click(board, "Solution")
    assert "Solution, move 1 of" in (await world.alice.click(board, "Next")).text
    await world.alice.click(board, "Your game")
    assert "You won" in (await world.alice.click(board, "Close")).text
    assert "Won with help" not in board.text


async def test_a_review_of_a_lost_game_points_at_the_losing_move(world):
    moves, number, words = losing_line(1)
    await world.alice.slash("play", deal=1)
    await world.alice.slash("move", moves=moves)
    await world.alice.click(await world.alice.slash("play", deal=2), "Start new game")
    board = await world.alice.pick(await world.alice.slash("stats"), "Deal 1")
    assert f"lost at move {number}" in (await world.alice.click(board, "Review")).text
    while "Next mistake" in board.enabled:
        await world.alice.click(board, "Next mistake")
    assert f"**{words}**\n❌" in board.text


@pytest.mark.parametrize("deal", [46, 1])
async def test_an_untouched_game_can_be_reviewed(world, deal):
    board = await world.alice.slash("play", deal=deal)
    await world.alice.slash("play", deal=2)
    await world.alice.click(board, "Hint")
    await world.alice.click(board, "Review")
    assert ("Solution" in board.enabled) == (deal == 1)
    assert ("never could be won" in board.text) == (deal == 46)
