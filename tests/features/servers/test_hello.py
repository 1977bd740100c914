"""The bot greets a server that adds it, once, and nobody else."""

from datetime import timedelta

import discord
import pytest

from bastion.core.player import THE_BOT
from bastion.features.servers.commands.membership import note_server_missing, note_servers


async def add_the_bot(world, *, has_system_channel=True, may_write=True):
    """Return the new server's only channel. As on Discord, the server is whole when the bot hears of it."""
    backend, heard = world.env.backend, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backend, "emit", lambda *event: heard.append(event))
        channel = world.server("new")
        guild = channel.guild
        if not may_write:
            muted = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
            channel = guild.create_text_channel("muted", overwrites=muted)
        if has_system_channel:
            backend.edit_guild(guild.id, {"system_channel_id": channel.id})
    for event in heard:
        backend.emit(*event)
    await world.env.settle()
    return channel


async def test_a_new_server_is_greeted_once_and_can_go_on_from_there(world):
    channel = await add_the_bot(world)
    (hello,) = world.posts(channel)
    assert len(hello.text.splitlines()) == 2 and hello.rows == [["Set up", "Mini"]]
    member, admin = world.join("carol", channel), world.join("dan", channel, admin=True)
    assert "Manage Server" in (await member.click(hello, "Set up")).text
    for answer in (await member.click(hello, "Mini"), form := await admin.click(hello, "Set up")):
        assert answer.private
    assert "Save" in form.buttons

    await world.restart()
    await world.app.door.do(THE_BOT, note_servers({channel.guild.id}))  # as after an outage
    await world.app.door.do(THE_BOT, note_server_missing(channel.guild.id))
    await world.app.door.do(THE_BOT, note_servers({channel.guild.id}))
    await world.tick()
    assert [each.id for each in world.posts(channel) if "Hello" in each.text] == [hello.id]


@pytest.mark.parametrize("bar", ["has_system_channel", "may_write"])
async def test_it_says_nothing_anywhere_else(world, bar):
    await add_the_bot(world, **{bar: False})
    await world.tick(2)
    assert not [each for each in world.env.http_requests if each.path.endswith("/messages")]


async def test_an_upgrade_greets_nobody(world):
    world.env.backend.edit_guild(world.channel.guild.id, {"system_channel_id": world.channel.id})
    world.sql("DELETE FROM joined_servers")
    await world.restart()
    await world.tick()
    assert not world.posts()


@pytest.mark.parametrize(("down_for", "greetings"), [(timedelta(), 1), (timedelta(minutes=5), 0)])
async def test_a_failed_hello_is_tried_again_only_while_it_is_fresh(world, down_for, greetings):
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    channel = await add_the_bot(world)
    await world.restart(down_for=down_for)
    await world.tick(2)
    assert len(world.posts(channel)) == greetings
