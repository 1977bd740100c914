"""The simulated server: one channel, two players, some simulated members, and the real bot."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import discord
import simcord

from bastion.core.player import Player
from bastion.features.servers.commands.setup import SeeServer
from bot.client import BastionBot
from bot.demo.members import DAYS_PLAYED, play_minis
from bot.demo.roles import keep_roles
from bot.demo.skipping import DemoBot
from bot.demo.state import DemoState

_SERVER_ID = 1 << 60


@dataclass(frozen=True)
class DemoServer:
    env: simcord.Env
    bot: BastionBot
    channel: simcord.ChannelHandle
    alice: simcord.MemberActor
    bob: simcord.MemberActor  # the admin
    database: Path
    state: DemoState


@asynccontextmanager
async def open_server(
    database: Path, now: datetime, *, has_members: bool = False
) -> AsyncIterator[DemoServer]:
    """Start the bot at the real time `now`, with the daily posted. One task must enter and leave."""
    state = DemoState.load(database)

    def skip(gap: timedelta) -> None:
        state.skipped += gap
        state.save(database)
        env.backend.clock._epoch += gap  # SimCord's own way would also run out every timer in flight

    bot = DemoBot(database, skip)
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.bot_user.name = "Bastion"
    # Ids follow from the clock, so everything is made before that is set, and is the same in every run.
    alice, bob = env.create_user("Alice"), env.create_user("Bob")
    guild = env.create_guild("Bastion demo", id=_SERVER_ID)
    channel = guild.create_text_channel("solitaire")
    admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    players = guild.add_member(alice), guild.add_member(bob, roles=[admins])
    simulated = [guild.add_member(env.create_user(name)) for name in DAYS_PLAYED]
    if has_members:
        members = [
            Player(each.id, guild.id, name=name) for each, name in zip(simulated, DAYS_PLAYED, strict=True)
        ]
        await play_minis(database, members, now + state.skipped, was_set_up=state.was_set_up)
    keep_roles(env, guild.id, state, database)
    env.backend.subscribers.append(partial(_drop_thread_notice, env))
    env.backend.advance_clock((now + state.skipped - env.now()).total_seconds())
    try:
        await env.start()
        with env.time_context():
            server = DemoServer(env, bot, channel, *players, database, state)
            await env.settle()
            settings = await bot.kit.door.do(Player(bob.id, guild.id), SeeServer())
            if not (settings.channel_id or state.was_set_up):
                await server.bob.slash(channel, "setup", channel=channel, timezone="UTC", thread=has_members)
            elif not settings.stopped:  # the channel starts empty, and /setup posts again what has gone
                zone = settings.zone.name or "UTC"
                await server.bob.slash(channel, "setup", channel=channel, timezone=zone)
            state.was_set_up = True
            state.save(database)
            yield server
    finally:
        try:
            await env.shutdown()
        finally:
            await bot.release()


def _drop_thread_notice(env: simcord.Env, event: str, message: Mapping[str, Any]) -> None:
    """Remove "started a thread", which Discord does not say of a thread under the newest message."""
    if event == "MESSAGE_CREATE" and message["type"] == discord.MessageType.thread_created.value:
        del env.backend.messages[int(message["channel_id"])][int(message["id"])]
