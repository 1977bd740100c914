"""Playing the daily, and seeing how it went."""

from datetime import date

from discord import Interaction, app_commands

from bastion.play.door.comparing import SeeLeaderboard
from bastion.play.door.starting import OpenDaily
from bastion.play.views.scores import Period
from bastion.words import later
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.router import on_click
from cogs.screens.leaderboard import PERIOD_NAMES, leaderboard_screen


class DailyCog(BastionCog):
    @app_commands.command(description=later("Play today's deal, the same for everyone."))
    @app_commands.describe(day=later("A past day to play unranked, such as yesterday or 24 Dec."))
    @guarded
    async def daily(self, interaction: Interaction, day: str | None = None) -> None:
        await self.desk.play(interaction, OpenDaily(await typed_day(self.desk, interaction, day)))

    @daily.autocomplete("day")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_days(self.desk, interaction, typed)

    @on_click("daily", anew=True)
    async def play_day(self, interaction: Interaction, day: date) -> None:
        await self.desk.play(interaction, OpenDaily(day))

    @app_commands.command(
        name="leaderboard", description=later("See who is best at the daily in this server.")
    )
    @app_commands.describe(period=later("Today, unless you choose another."))
    @app_commands.choices(
        period=[app_commands.Choice(name=name, value=period.value) for period, name in PERIOD_NAMES.items()]
    )
    @guarded
    async def leaderboard_command(self, interaction: Interaction, period: str = "today") -> None:
        await self.leaderboard(interaction, Period(period))

    @on_click("leaderboard", anew=True)
    async def leaderboard(self, interaction: Interaction, period: Period) -> None:
        await self.turn_page(interaction, period, 0)

    @on_click("page")
    async def turn_page(self, interaction: Interaction, period: Period, page: int) -> None:
        leaderboard = await self.desk.ask(interaction, SeeLeaderboard(period, page))
        await self.replies.show(interaction, leaderboard_screen(leaderboard))

    @on_click("period")
    async def change_period(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, read_argument(Period, chosen(interaction)), 0)
