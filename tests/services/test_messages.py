"""Every public message that names a player is kept true, and an edit that Discord refuses is not repeated."""

import pytest

from cogs.kit.public_messages import TOKEN_SECONDS
from tests.world import winning_text

THROUGH_THE_CHANNEL = "PATCH", "/channels/*/messages/*"


async def share_the_daily(world):
    await world.alice.click(await world.alice.win_daily(), "Share")
    (shared,) = world.posts()
    assert world.alice.mention in shared.text and "moves" in shared.text
    return shared


async def challenge_bob(world):
    await world.alice.slash("play", deal=3)
    shared = await world.alice.click(await world.alice.slash("move", moves=winning_text(3)), "Share")
    await world.bob.click(shared, "Play")
    return shared


async def delete_data(person):
    await person.click(await person.click(await person.slash("privacy"), "Delete"), "Delete everything")


def edits_tried(world):
    return [
        each
        for each in world.env.http_requests
        if each.method == "PATCH" and each.path.startswith("/channels/")
    ]


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_deletion_takes_the_name_and_the_result_off_a_share(world, restarted):
    shared = await share_the_daily(world)
    if restarted:
        await world.restart()
    await delete_data(world.alice)
    assert shared.text == "A result was shared here. Tap Play to try it yourself."
    assert list(shared.buttons) == ["Play"]


async def test_hiding_takes_a_share_down_until_it_is_undone(world):
    shared = await share_the_daily(world)
    before = shared.text
    await world.admin.forge(await world.admin.slash("privacy"), "hide", [str(world.alice.id)])
    assert world.alice.mention not in shared.text
    await world.admin.forge(await world.admin.slash("privacy"), "hide", [str(world.alice.id)])
    assert shared.text == before


async def test_a_message_in_a_channel_that_refuses_is_edited_through_its_token(world):
    world.env.inject_error(*THROUGH_THE_CHANNEL, status=403, code=50001, times=None)
    shared = await challenge_bob(world)
    await world.bob.slash("move", moves=winning_text(3))
    assert "bob" in shared.text
    assert edits_tried(world) == []


async def test_a_refused_edit_is_tried_again_only_to_take_a_name_off(world):
    shared = await challenge_bob(world)
    await world.env.advance_time(TOKEN_SECONDS)
    world.env.inject_error(*THROUGH_THE_CHANNEL, status=403, code=50001)
    await world.bob.slash("move", moves=winning_text(3))
    await world.admin.click(shared, "Play")
    await world.admin.slash("move", moves=winning_text(3))
    await world.restart()
    await world.env.advance_time(600)
    assert len(edits_tried(world)) == 1
    await delete_data(world.alice)
    assert "alice" not in shared.text and "bob" in shared.text


async def test_an_edit_that_fails_in_passing_is_made_later(world):
    shared = await challenge_bob(world)
    await world.restart()
    world.env.inject_error(*THROUGH_THE_CHANNEL, status=503, code=0)
    await world.bob.slash("move", moves=winning_text(3))
    assert "bob" not in shared.text
    await world.env.advance_time(330)
    assert "bob" in shared.text
