"""The Discord client, and the wiring of everything behind it."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

import renderer
from bastion.play.door import Play
from bastion.play.house import House
from bastion.play.limits import Clock
from bastion.play.solving.workers import Workers
from bot.commands import sync_if_changed
from cogs.checks import ChecksCog
from cogs.coming_back import ComingBackCog
from cogs.daily import DailyCog
from cogs.games import GamesCog
from cogs.help import HelpCog
from cogs.hints import HintsCog
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.operator import Operator
from cogs.kit.translator import CommandTranslator
from cogs.leaderboards import LeaderboardsCog
from cogs.membership import MembershipCog
from cogs.moves import MovesCog
from cogs.posting.poster import Poster
from cogs.preferences import PreferencesCog
from cogs.privacy import PrivacyCog
from cogs.puzzles import PuzzlesCog
from cogs.races import RacesCog
from cogs.setup import SetupCog
from cogs.sharing import SharingCog
from cogs.standings import ChallengeEditor, RaceEditor
from cogs.stats import StatsCog
from cogs.table import TableCog
from data.address import Address
from data.database import Database
from data.retention import DEFAULT_DAYS

_SECONDS_TO_FINISH = 8  # inside the ten that Docker allows
_NO_SETTINGS = Operator(DEFAULT_DAYS)
_COGS = (
    GamesCog,
    MovesCog,
    HintsCog,
    DailyCog,
    PuzzlesCog,
    RacesCog,
    TableCog,
    SharingCog,
    StatsCog,
    PreferencesCog,
    HelpCog,
    PrivacyCog,
    MembershipCog,
    ChecksCog,
    ComingBackCog,
)


def _now() -> datetime:
    """Looked up at each call, since a simulator replaces it."""
    return discord.utils.utcnow()


class BastionBot(commands.AutoShardedBot):
    house: House
    kit: Kit
    poster: Poster

    def __init__(
        self,
        database: Address,
        *,
        shard_count: int | None = None,
        shard_ids: Sequence[int] | None = None,
        workers: int | None = None,
        par_budget: int | None = None,
        clock: Clock = _now,
        operator: Operator = _NO_SETTINGS,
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
        self._operator, self._is_open = operator, False

    async def setup_hook(self) -> None:
        db = await Database.open(self._database)
        self.house, self._is_open = House(db, Workers(self._workers), self._clock, self._par_budget), True
        self.kit = Kit(self, Play(self.house), self._clock, self._operator.completed_by(self.application))
        self.poster = Poster(self.kit)
        cogs: list[BastionCog] = [cog(self.kit) for cog in _COGS]
        cogs += [self.poster, SetupCog(self.kit, self.poster)]
        cogs += [editor(self.kit, self.poster.pace) for editor in (ChallengeEditor, RaceEditor)]
        cogs.append(LeaderboardsCog(self.kit, self.poster.roll_call))
        for cog in cogs:
            await self.add_cog(cog)
        self.tree.error(self._on_command_error)
        renderer.warm_up()
        await self.tree.set_translator(CommandTranslator())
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
        if self._is_open:
            self._is_open = False
            await self.house.close()

    async def _on_command_error(self, interaction: discord.Interaction, error: Exception) -> None:
        """A command failed before it reached the boundary, as when Discord's copy of it is out of date."""

        async def fail() -> None:
            raise error

        if interaction.type is discord.InteractionType.application_command:
            await self.kit.boundary.run(interaction, fail)
