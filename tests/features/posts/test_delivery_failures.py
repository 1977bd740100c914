"""Reminders and posts meet Discord's refusals and limits."""

from datetime import timedelta

import discord
import pytest

from cogs.kit.replies import Replies
from cogs.kit.screen import Screen, Upload, button, menu, option
from tests.features.posts.watching import dms

OPENING, SENDING = "/users/@me/channels", "/channels/*/messages"


def requests_to(world, path):
    return [each for each in world.env.http_requests if each.method == "POST" and each.path.endswith(path)]


async def owing_alice_a_reminder(world):
    await world.alice.win_daily()
    await world.alice.slash("reminder", hour=0)


@pytest.mark.parametrize(
    ("path", "status", "code"), [(OPENING, 403, 40003), (OPENING, 503, 0), (SENDING, 503, 0)]
)
async def test_a_reminder_outlives_a_passing_failure_and_comes_once(world, path, status, code):
    await owing_alice_a_reminder(world)
    world.env.inject_error("POST", path, status=status, code=code)
    await world.skip(days=1)
    assert not dms(world, world.alice)
    await world.tick(12)
    assert len(dms(world, world.alice)) == 1
    assert "**On.**" in (await world.alice.slash("reminder")).text


async def test_a_failing_reminder_backs_off_and_is_dropped_when_its_day_ends(world):
    await owing_alice_a_reminder(world)
    world.env.inject_error("POST", SENDING, status=503, times=None)
    await world.skip(days=1)
    await world.tick(30)
    assert 5 < len(requests_to(world, "/messages")) < 10
    await world.skip(days=2)  # by when the streak has ended
    tries = len(requests_to(world, "/messages"))
    await world.tick(12)
    assert len(requests_to(world, "/messages")) == tries


async def test_a_dm_channel_is_opened_once(world):
    await owing_alice_a_reminder(world)
    await world.skip(days=1)
    await world.alice.win_daily()
    await world.restart(down_for=timedelta(days=1))
    assert len(dms(world, world.alice)) == 2 and len(requests_to(world, OPENING)) == 1


def test_every_part_of_a_message_is_fitted_after_all_that_lengthens_it():
    long, replies = "♠😀 /play " * 900, Replies()
    replies.command_ids = {"play": 10**18}
    rows = [[button(long, "a")], [menu(long, "b", [option(long, "c", long)])]]
    screen = Screen(content=long[:1500], title=long, text=long, picture=Upload(b"", "a.png", long), rows=rows)
    parts = replies.parts(screen)
    embed = parts["embeds"][0].to_dict()
    (pressed,), (picked,) = (row["components"] for row in parts["view"].to_components())
    for text, most in [
        (parts["content"], 2000),
        (embed["title"], 256),
        (embed["description"], 4096),
        (embed["image"]["description"], 1024),
        (screen.files()[0].description, 1024),
        (pressed["label"], 80),
        (picked["placeholder"], 150),
        (picked["options"][0]["label"], 100),
        (picked["options"][0]["description"], 100),
    ]:
        assert most - 30 < len(text.encode("utf-16-le")) // 2 <= most
    assert parts["content"].count("<") == parts["content"].count(">")


async def a_thread(world, kind):
    await world.env.settle()
    with world.env.time_context():
        made = await world.bot.get_channel(world.channel.id).create_thread(name="daily", type=kind)
    await world.env.settle()
    return made, world.channel.threads[0]


async def test_a_private_thread_that_the_bot_is_not_in_is_named_as_the_cause(world):
    made, thread = await a_thread(world, discord.ChannelType.private_thread)
    world.env.backend.add_thread_member(thread.id, world.admin.id)
    await world.env.settle()
    world.env.inject_error("*", f"/channels/{thread.id}*", status=403, code=50001, times=None)
    assert "private thread that I'm not in" in (await world.admin.slash("setup", channel=thread)).text
    made.guild._remove_thread(made)  # Discord sends a bot no private thread that it has not joined
    reply = await world.admin.slash("setup", channel=thread)
    assert "If it is private, mention me" in reply.text and "View Channel" not in reply.text


async def test_a_locked_thread_is_named_as_the_cause(world):
    made, thread = await a_thread(world, discord.ChannelType.public_thread)
    world.env.inject_error("POST", SENDING, status=403, code=160005)
    assert "thread is locked" in (await world.admin.slash("setup", channel=thread)).text
    with world.env.time_context():
        await made.edit(locked=True)
    mine = made.guild.me.top_role
    fewer = mine.permissions.value & ~discord.Permissions(manage_threads=True).value
    world.env.backend.edit_role(made.guild.id, mine.id, {"permissions": fewer})
    await world.env.settle()
    assert "Manage Threads. Fix that" in (await world.admin.slash("setup", channel=thread)).text
