"""Every public message that names a player is kept true, whatever Discord refuses for a while."""

import pytest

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


async def test_a_refused_edit_backs_off_and_is_made_as_soon_as_access_returns(world):
    shared = await challenge_bob(world)
    await world.restart()
    world.env.inject_error(*THROUGH_THE_CHANNEL, status=403, code=50001, times=None)
    await world.bob.slash("move", moves=winning_text(3))
    for hours in [0.05] * 22 + [0.5] * 6:
        await world.skip(hours=hours)
    assert 22 <= len(edits_tried(world)) <= 26
    world.env.backend.faults.clear()
    mine = world.bot.get_guild(world.channel.guild.id).me.top_role
    world.env.backend.edit_role(world.channel.guild.id, mine.id, {"name": "allowed"})
    await world.env.settle()
    assert "bob" in shared.text


async def test_a_deleted_message_is_asked_for_once(world):
    shared = await challenge_bob(world)
    await world.restart()
    world.env.backend.delete_message(world.channel.id, shared.id)
    await world.bob.slash("move", moves=winning_text(3))
    await delete_data(world.alice)
    await world.tick(10)
    assert len(edits_tried(world)) == 1


async def test_an_edit_that_fails_in_passing_is_made_later(world):
    shared = await challenge_bob(world)
    await world.restart()
    world.env.inject_error(*THROUGH_THE_CHANNEL, status=503, code=0)
    await world.bob.slash("move", moves=winning_text(3))
    assert "bob" not in shared.text
    await world.env.advance_time(25)
    assert "bob" in shared.text
