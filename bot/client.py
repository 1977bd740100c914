"""The Discord client, and the wiring of everything behind it."""

import asyncio
import math
from collections.abc import Sequence
from datetime import datetime
from functools import partial

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

import renderer
from bastion.app import App
from bastion.core.limits import Clock
from bastion.services.jobs import Shards
from bastion.services.solver.worker_pool import WorkerPool
from bot.commands import sync_if_changed
from cogs.kit.cog import Kit
from cogs.kit.operator import Operator
from cogs.kit.outgoing import Outgoing
from cogs.kit.translator import CommandTranslator
from cogs.registry import all_cogs
from data.address import Address
from data.retention import DEFAULT_DAYS
from data.storage import open_database

_SECONDS_TO_FINISH = 8  # inside the ten that Docker allows
_NO_SETTINGS = Operator(DEFAULT_DAYS)


def _now() -> datetime:
    """Look `utcnow` up at each call, since a simulator replaces it."""
    return discord.utils.utcnow()


class BastionBot(commands.AutoShardedBot):
    app: App
    kit: Kit

    def __init__(
        self,
        database: Address,
        *,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        workers: int | None = None,
        clock: Clock = _now,
        operator: Operator = _NO_SETTINGS,
        http_trace: aiohttp.TraceConfig | None = None,
        burst: float = math.inf,
        has_table: bool = False,
    ) -> None:
        """Pace background requests after a `burst` of so many. A simulated Discord needs no pacing."""
        trace = http_trace or aiohttp.TraceConfig()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            http_trace=trace,
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,  # type: ignore[arg-type]
        )
        self._database, self._workers, self._clock = database, workers, clock
        self._operator, self._is_open = operator, False
        self.shards_served = Shards(shard_count, tuple(shard_ids)) if shard_count and shard_ids else Shards()
        self.outgoing = Outgoing(trace, len(self.shards_served.ids) / self.shards_served.total, burst)
        self._has_table = has_table

    async def setup_hook(self) -> None:
        db = await open_database(self._database)
        self.app, self._is_open = App(db, WorkerPool(self._workers), self._clock), True
        operator = self._operator.completed_by(self.application)
        self.kit = Kit(self, self.app.door, self._clock, operator, self.outgoing, self.shards_served)
        for cog in all_cogs(self.kit):
            await self.add_cog(cog)
        if not self._has_table:
            self.tree.remove_command("table")
        self.tree.error(self._on_command_error)
        renderer.warm_up()
        await self.tree.set_translator(CommandTranslator())
        self.kit.replies.command_ids = await sync_if_changed(self.tree, db)

    async def on_ready(self) -> None:
        self.kit.jobs.start()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.kit.boundary.run(interaction, partial(self.kit.router.route, interaction))

    async def close(self) -> None:
        """Finish the work in flight, and only then close the connections to Discord and the database."""
        if hasattr(self, "kit"):
            await asyncio.gather(
                self.kit.boundary.drain(_SECONDS_TO_FINISH), self.kit.jobs.stop(_SECONDS_TO_FINISH)
            )
        try:
            await super().close()
        finally:
            await self.release()

    async def release(self) -> None:
        """Stop the workers and close the database. An open connection would keep the process alive."""
        if self._is_open:
            self._is_open = False
            await self.kit.jobs.stop()
            await self.app.close()

    async def _on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """Explain a failure from before the boundary, as when Discord's copy of a command is old."""

        async def fail() -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self.kit.boundary.run(interaction, fail)
