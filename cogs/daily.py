"""Playing the daily."""

from datetime import date

from discord import Interaction, app_commands

from bastion.features.daily.commands import OpenDaily
from bastion.features.posts.commands import OpenFromPost
from bastion.words import later
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.router import on_click


class DailyCog(BastionCog):
    @app_commands.command(description=later("Play today's deal, the same for everyone."))
    @app_commands.describe(day=later("A past day to play unranked, such as yesterday or 24 Dec."))
    @guarded
    async def daily(self, interaction: Interaction, day: str | None = None) -> None:
        await self.dispatcher.play(interaction, OpenDaily(await typed_day(self.dispatcher, interaction, day)))

    @daily.autocomplete("day")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_days(self.dispatcher, interaction, typed)

    @on_click("daily", anew=True)
    async def play_day(self, interaction: Interaction, day: date) -> None:
        await self.dispatcher.play(interaction, OpenFromPost(day, OpenDaily))
