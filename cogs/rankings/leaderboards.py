"""A server's rankings, and its champions."""

from datetime import date

from discord import Interaction, app_commands

from bastion.features.rankings.commands.leaderboards import SeeChampions, SeeLeaderboard
from bastion.features.rankings.views import Contest, Period
from bastion.words import later
from bastion.words.leaderboards import PERIOD_NAMES
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.router import on_click
from cogs.rankings.champions_screen import champions_screen
from cogs.rankings.leaderboard_screen import leaderboard_screen
from cogs.servers.channels import day_of
from cogs.servers.member_refresh import MemberRefresh


class LeaderboardsCog(BastionCog):
    help_lines = (later("/leaderboard ranks this server, and /champions lists its winners"),)

    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        super().__init__(kit)
        self._member_refresh = member_refresh

    @app_commands.command(name="leaderboard", description=later("See who is best in this server."))
    @app_commands.describe(
        period=later("Today, unless you choose another."), mini=later("Rank the Mini, not the full deal.")
    )
    @app_commands.choices(
        period=[app_commands.Choice(name=name, value=period.value) for period, name in PERIOD_NAMES.items()]
    )
    @guarded
    async def leaderboard_command(
        self, interaction: Interaction, period: str = "today", mini: bool = False
    ) -> None:
        await self.turn_page(interaction, Period(period), 0, Contest.MINI if mini else Contest.DEAL)

    @on_click("leaderboard", anew=True)
    async def leaderboard(
        self, interaction: Interaction, period: Period, contest: Contest = Contest.DEAL
    ) -> None:
        """On a post, today is that post's day."""
        await self.turn_page(interaction, period, 0, contest, day_of(interaction.message))

    @on_click("results")
    async def results(self, interaction: Interaction) -> None:
        await self.turn_page(interaction, Period.TODAY, 0, Contest.MINI)

    @on_click("results", anew=True)
    async def results_of(self, interaction: Interaction, day: date, contest: Contest | None) -> None:
        await self.turn_page(interaction, Period.TODAY, 0, contest or Contest.MINI, day)

    @on_click("page")
    async def turn_page(
        self,
        interaction: Interaction,
        period: Period,
        page: int,
        contest: Contest = Contest.DEAL,
        day: date | None = None,
    ) -> None:
        board = await self._member_refresh.before_showing(
            interaction.guild_id,
            lambda: self.dispatcher.ask(interaction, SeeLeaderboard(period, page, contest, day)),
            lambda board: [
                each.player_id for each in board.ranking.standings if each.player_id != interaction.user.id
            ],
        )
        await self.replies.show(interaction, leaderboard_screen(board))

    @on_click("period")
    async def change_period(self, interaction: Interaction, contest: Contest = Contest.DEAL) -> None:
        await self.turn_page(interaction, read_argument(Period, chosen(interaction)), 0, contest)

    @app_commands.command(name="champions", description=later("See this server's past champions."))
    @guarded
    async def champions_command(self, interaction: Interaction) -> None:
        await self.champions(interaction)

    @on_click("champions")
    async def champions(self, interaction: Interaction, period: Period = Period.WEEK, page: int = 0) -> None:
        champions = await self._member_refresh.before_showing(
            interaction.guild_id,
            lambda: self.dispatcher.ask(interaction, SeeChampions(period, page)),
            lambda shown: [each.player_id for crowning in shown.crownings for each in crowning.champions],
        )
        await self.replies.show(interaction, champions_screen(champions))
