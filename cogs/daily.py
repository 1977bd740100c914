"""Playing the daily, and seeing how it went."""

from datetime import date, timedelta

from discord import Interaction, app_commands

from bastion.play.errors import Refused
from bastion.play.rankings import Period
from cogs.kit.clicks import chosen, on_click, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.screen import MENU_LENGTH, Screen
from cogs.screens.leaderboard import PERIOD_NAMES, leaderboard_screen, streak_words


class Daily(BastionCog):
    @app_commands.command(description="Play today's deal, the same for everyone.")
    @app_commands.describe(day="A past day to play unranked, such as yesterday or 2026-01-31.")
    @guarded
    async def daily(self, interaction: Interaction, day: str = "today") -> None:
        await self.boards.open_daily(interaction, day=self.services.calendar.read_day(day))

    @daily.autocomplete("day")
    async def suggest_days(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        today = self.services.calendar.today
        days = ["today", "yesterday", *(str(today - timedelta(back)) for back in range(2, 366))]
        matching = [day for day in days if typed.strip().lower() in day]
        return [app_commands.Choice(name=day, value=day) for day in matching[:MENU_LENGTH]]

    @on_click("daily")
    async def play_day(self, interaction: Interaction, day: date) -> None:
        await self.boards.open_daily(interaction, day=self.services.calendar.read_day(str(day)))

    @app_commands.command(name="leaderboard", description="See who is best at the daily in this server.")
    @app_commands.describe(period="Today, unless you choose another.")
    @app_commands.choices(
        period=[app_commands.Choice(name=name, value=period.value) for period, name in PERIOD_NAMES.items()]
    )
    @guarded
    async def leaderboard_command(self, interaction: Interaction, period: str = "today") -> None:
        await self.leaderboard(interaction, Period(period))

    @on_click("leaderboard")
    async def leaderboard(self, interaction: Interaction, period: Period) -> None:
        await self.replies.defer(interaction)
        await self.replies.send(interaction, await self._page(interaction, period, 0))

    @on_click("page")
    async def turn_page(self, interaction: Interaction, period: Period, page: int) -> None:
        await self.replies.defer(interaction, in_place=True)
        await self.replies.update(interaction, await self._page(interaction, period, page))

    @on_click("period")
    async def change_period(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, read_argument(Period, chosen(interaction)), 0)

    async def _page(self, interaction: Interaction, period: Period, page: int) -> Screen:
        rankings, asker = self.services.rankings, interaction.user.id
        streak = await rankings.streak(asker)
        if interaction.guild_id is None:
            raise Refused(f"Your streak: {streak_words(streak)}. For a leaderboard, ask in a server.")
        return leaderboard_screen(
            period, await rankings.page(interaction.guild_id, period, asker, page), streak
        )
