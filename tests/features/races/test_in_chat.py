"""Races as Discord shows them."""

import pytest

from bastion.features.races.mode import SECONDS
from bastion.features.races.views import SECONDS_BETWEEN_EDITS
from tests.features.puzzles.tapping import puzzles_of, tap_out
from tests.world import Shown


async def test_a_race_is_one_message_edited_in_batches_through_a_restart(world):
    post = await world.alice.slash("race")
    hers, his = await world.alice.click(post, "Join"), await world.bob.click(post, "Join")
    assert hers.private and not post.private and hers.rows == his.rows
    requests_before = len(world.env.http_requests)
    for puzzle in puzzles_of(world, world.bob)[:2]:
        await tap_out(world.bob, his, puzzle)
    await world.env.advance_time(SECONDS_BETWEEN_EDITS)
    assert post.text.splitlines()[-2].startswith("🥇") and "2 solved, no misses ⏱️" in post.text
    paths = [each.path for each in world.env.http_requests[requests_before:]]
    assert sum(path.endswith(f"/messages/{post.id}") for path in paths) == 1
    await world.restart()
    await world.tick(7)
    assert "final standings" in post.text and post.enabled == ["Again", "Menu"]
    await world.bob.click(his, his.enabled[0])
    assert "personal best" in his.text and "Place 1 of 2" in his.text
    again = await world.bob.click(post, "Again")
    assert (
        "Race · puzzle 1" in world.bob.last_result.followups[-1].embeds[0].title and "Join" in again.enabled
    )
    assert "Race · puzzle 1" in (await world.alice.click(post, "Again")).text
    assert len(world.posts()) == 2


async def test_a_race_goes_on_when_its_message_is_deleted(world):
    post = await world.alice.slash("race")
    board = await world.alice.click(post, "Join")
    world.env.backend.delete_message(post.channel_id, post.id)
    await tap_out(world.alice, board, puzzles_of(world, world.alice)[0])
    await world.tick()
    await world.alice.click(board, "End game")
    assert "1 solved" in (await world.alice.click(board, "End game")).text
    assert board.enabled == ["Again", "Menu"]


async def test_stop_racing_takes_no_other_buttons_place_and_asks(world):
    board = await world.alice.click(await world.alice.slash("race"), "Join")
    before = board.rows
    await world.alice.click(board, board.enabled[0])
    assert before[3] == ["Rules", "End game"] and board.rows[3] == ["Cancel", "Rules"]
    await world.alice.click(board, "Cancel")
    await world.alice.click(board, "End game")
    assert "Stop racing?" in board.text and board.rows == [["Keep playing", "End game"]]
    assert (await world.alice.click(board, "Keep playing")).rows == before


@pytest.mark.parametrize("way", ["Join", "a tap", "Again"])
async def test_a_board_shows_the_result_by_itself_when_time_is_up(world, way):
    post = await world.alice.slash("race")
    board = await world.alice.click(post, "Join")
    if way == "a tap":
        await tap_out(world.alice, board, puzzles_of(world, world.alice)[0])
    if way == "Again":
        await world.env.advance_time(SECONDS)
        post = await world.alice.click(post, "Again")
        board = Shown(world, post.channel_id, world.alice.last_result.followups[-1].id)
    await world.env.advance_time(SECONDS - 30)
    assert "Time is up" in board.text
    await world.env.advance_time(30)
    assert "Your race is over" in board.text and board.enabled == ["Again", "Menu"]
    assert "Your race is over" not in post.text


async def test_stats_after_only_a_race_show_it(world):
    board = await world.alice.click(await world.alice.slash("race"), "Join")
    await tap_out(world.alice, board, puzzles_of(world, world.alice)[0])
    stats = (await world.alice.slash("stats")).text
    assert "Best race: 1 puzzle" in stats and "No finished" not in stats
