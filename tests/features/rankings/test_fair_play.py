"""Unranked shares, and the question before a race is stopped, as Discord shows them."""

from datetime import timedelta

from bastion.engine.moves import write_line
from tests.features.puzzles.test_in_chat import puzzles_of


async def test_yesterdays_daily_is_shared_as_unranked_while_it_is_still_a_secret(world):
    yesterday = world.today - timedelta(1)
    shared = await world.alice.click(await world.alice.win_daily(day=yesterday), "Share")
    assert not shared.private and "no help · unranked" in shared.text
    assert str(world.daily(yesterday)[0]) not in shared.text and not shared.stored.attachments


async def test_a_past_mini_is_shown_and_shared_as_unranked(world):
    await world.alice.slash("mini", day="yesterday")
    (mini,) = puzzles_of(world, world.alice)
    solved = await world.alice.slash("move", moves=write_line(mini.solution()))
    assert "unranked" in solved.text
    assert "no misses · unranked" in (await world.alice.click(solved, "Share")).text


async def test_stop_racing_takes_no_other_buttons_place_and_asks(world):
    await world.alice.switch("Autoplay")
    board = await world.alice.click(await world.alice.slash("race"), "Join")
    before = board.rows
    await world.alice.click(board, board.enabled[0])
    assert board.rows[2][len(before[2]) :] == ["Cancel"]
    assert board.rows[3] == before[3] == ["Stop racing"]
    await world.alice.click(board, "Stop racing")
    assert "Stop racing?" in board.text and board.rows == [["Keep racing", "Stop racing"]]
    assert (await world.alice.click(board, "Keep racing")).rows == before
