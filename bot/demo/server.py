"""The simulated server: one channel, two players, and the real bot."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

import discord
import simcord

from bot.client import BastionBot
from bot.demo.skipping import DemoBot
from data import servers
from data.database import Database

_SERVER_ID = 1 << 60


@dataclass(frozen=True)
class DemoServer:
    env: simcord.Env
    bot: BastionBot
    channel: simcord.ChannelHandle
    alice: simcord.MemberActor
    bob: simcord.MemberActor  # the admin


@asynccontextmanager
async def open_server(database: Path, now: datetime) -> AsyncIterator[DemoServer]:
    """With the daily posted. Must be entered and left by one task."""
    await _stop_posting_to_the_last_runs_channel(database)
    bot = DemoBot(database)
    env = simcord.Env(bot, settle_timeout=60)
    env.backend.bot_user.name = "Bastion"
    # Ids follow from the clock. Users are made before it is set, so that they own the same games in every
    # run. The channel is made after, so that the bot sees a new one and posts the daily there.
    alice, bob = env.create_user("Alice"), env.create_user("Bob")
    env.backend.advance_clock((now - env.now()).total_seconds())
    try:
        await env.start()
        with env.time_context():
            guild = env.create_guild("Bastion demo", id=_SERVER_ID)
            channel = guild.create_text_channel("solitaire")
            admins = guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
            server = DemoServer(
                env, bot, channel, guild.add_member(alice), guild.add_member(bob, roles=[admins])
            )
            await env.settle()
            await server.bob.slash(channel, "setup", channel=channel)
            yield server
    finally:
        try:
            await env.shutdown()
        finally:
            await bot.release()


async def _stop_posting_to_the_last_runs_channel(database: Path) -> None:
    db = await Database.open(database)
    try:
        await servers.stop(db, _SERVER_ID)
    finally:
        await db.close()
