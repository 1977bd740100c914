"""Skipping ahead, so that a newcomer sees a recap and a champion without waiting for them."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from discord import Interaction, app_commands

from bastion.core.days import ONE_DAY
from bastion.core.player import Player
from bastion.features.posts.commands import SeeSetup
from bastion.words.days import day_name
from bot.client import BastionBot
from bot.commands import sync_if_changed
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.operator import Operator
from data.retention import DEFAULT_DAYS

Skip = Callable[[timedelta], None]  # moves the simulator's clock, which the bot and the page both read


class SkipCog(BastionCog):
    def __init__(self, kit: Kit, skip: Skip) -> None:
        super().__init__(kit)
        self._skip = skip

    @app_commands.command(description="Demo only: skip to the next daily post.")
    @app_commands.describe(to="The next day, unless you choose a later one.")
    @app_commands.choices(
        to=[app_commands.Choice(name=f"next {each}", value=each) for each in ("day", "week", "month")]
    )
    @app_commands.guild_only()
    @guarded
    async def skip(self, interaction: Interaction, to: str = "day") -> None:
        server = (await self.door.do(Player(0, interaction.guild_id, is_admin=True), SeeSetup())).server
        day = server.zone.today(self.clock()) + ONE_DAY
        while ("week" in to and day.weekday()) or ("month" in to and day.day > 1):
            day += ONE_DAY
        advice = "`/skip to:week` crowns the week's champions."
        await self.replies.say(interaction, f"It is now {day_name(day)}. {advice}")
        self._skip(server.post_time(day) - self.clock())  # after the answer, since it expires the token
        await self.jobs.run_due(server.id)


class DemoBot(BastionBot):
    """The real bot, with /skip added."""

    def __init__(self, database: Path, skip: Skip) -> None:
        self._skip = skip
        operator = Operator(DEFAULT_DAYS, contact="Bob")
        super().__init__(database, shard_count=1, workers=1, operator=operator, has_table=True)

    async def setup_hook(self) -> None:
        await super().setup_hook()
        await self.add_cog(SkipCog(self.kit, self._skip))
        self.kit.replies.command_ids = await sync_if_changed(self.tree, self.app.db)
