"""Skipping ahead, so that a newcomer sees a recap and a champion without waiting for them."""

from datetime import datetime, timedelta
from pathlib import Path

import discord
from discord import Interaction, app_commands

from bastion.play.door.administering import SeeSetup
from bastion.play.views.days import ONE_DAY
from bastion.play.views.profile import Player
from bastion.words.days import day_name
from bot.client import BastionBot
from bot.commands import sync_if_changed
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.posting.poster import Poster


class DemoClock:
    """The simulator's time, and whatever has been skipped."""

    def __init__(self) -> None:
        self.skipped = timedelta()

    def __call__(self) -> datetime:
        return discord.utils.utcnow() + self.skipped


class SkipCog(BastionCog):
    def __init__(self, kit: Kit, poster: Poster, clock: DemoClock) -> None:
        super().__init__(kit)
        self._poster, self._demo_clock = poster, clock

    @app_commands.command(description="Demo only: skip to the next daily post.")
    @app_commands.describe(to="The next day, unless you choose a later one.")
    @app_commands.choices(
        to=[app_commands.Choice(name=f"next {each}", value=each) for each in ("day", "week", "month")]
    )
    @app_commands.guild_only()
    @guarded
    async def skip(self, interaction: Interaction, to: str = "day") -> None:
        await self.replies.defer(interaction)
        server = (await self.door.do(Player(0, interaction.guild_id, is_admin=True), SeeSetup())).server
        day = server.zone.today(self.clock()) + ONE_DAY
        while ("week" in to and day.weekday()) or ("month" in to and day.day > 1):
            day += ONE_DAY
        self._demo_clock.skipped += server.post_time(day) - self.clock()
        await self._poster.post_now(server.id)
        advice = "Win a Mini, and `/skip to:week` crowns you."
        await self.replies.say(interaction, f"It is now {day_name(day)}. {advice}")


class DemoBot(BastionBot):
    """The real bot, with /skip."""

    def __init__(self, database: Path) -> None:
        self._demo_clock = DemoClock()
        super().__init__(database, shard_count=1, workers=1, clock=self._demo_clock)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await self.add_cog(SkipCog(self.kit, self.poster, self._demo_clock))
        self.kit.replies.command_ids = await sync_if_changed(self.tree, self.house.db)
