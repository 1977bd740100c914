"""The Discord client, and the wiring of everything behind it."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

import discord
from discord import app_commands
from discord.ext import commands

import renderer
from bastion.play.limits import Clock
from bastion.play.services import Services
from bastion.play.solving.workers import Workers
from bot.commands import sync_if_changed
from cogs.daily import Daily
from cogs.help import Help
from cogs.hints import Hints
from cogs.kit.cog import Kit
from cogs.moves import Moves
from cogs.play import Play
from cogs.posting.poster import Poster
from cogs.privacy import Privacy
from cogs.settings import Settings
from cogs.setup import Setup
from cogs.sharing import Sharing
from cogs.stats import Stats
from data.database import Database

_SECONDS_TO_FINISH = 8  # inside the ten that Docker allows


def _now() -> datetime:
    """Looked up at each call, since a simulator replaces it."""
    return discord.utils.utcnow()


class BastionBot(commands.AutoShardedBot):
    kit: Kit
    poster: Poster

    def __init__(
        self,
        database: Path,
        *,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        workers: int | None = None,
        par_budget: int | None = None,
        clock: Clock = _now,
    ) -> None:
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
            shard_count=shard_count,
            shard_ids=list(shard_ids) if shard_ids else None,  # type: ignore[arg-type]
        )
        self._database, self._workers, self._par_budget, self._clock = database, workers, par_budget, clock
        self._services: Services | None = None

    async def setup_hook(self) -> None:
        db = await Database.open(self._database)
        self._services = Services(db, Workers(self._workers), self._clock, self._par_budget)
        self.kit = Kit(self, self._services)
        self.poster = Poster(self.kit)
        cogs = [cog(self.kit) for cog in (Play, Moves, Hints, Daily, Sharing, Stats, Settings, Help, Privacy)]
        for cog in (*cogs, self.poster, Setup(self.kit, self.poster)):
            await self.add_cog(cog)
        self.tree.error(self._on_command_error)
        renderer.warm_up()
        self.kit.replies.command_ids = await sync_if_changed(self.tree, db)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.kit.boundary.run(interaction, partial(self.kit.router.route, interaction))

    async def close(self) -> None:
        """Finish what is in flight, and only then let go of Discord and the database."""
        if hasattr(self, "poster"):
            await asyncio.gather(
                self.kit.boundary.drain(_SECONDS_TO_FINISH), self.poster.stop(_SECONDS_TO_FINISH)
            )
        try:
            await super().close()
        finally:
            await self.release()

    async def release(self) -> None:
        """Stop the workers and close the database. An open connection would keep the process alive."""
        services, self._services = self._services, None
        if services:
            await services.close()

    async def _on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """A command failed before it reached the boundary, as when Discord's copy of it is out of date."""

        async def fail() -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self.kit.boundary.run(interaction, fail)
