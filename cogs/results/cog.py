"""Results, and the commands and older buttons that are short cuts to it."""

from asyncio import to_thread
from datetime import date

from discord import Interaction, app_commands

from bastion.features.rankings.commands.leaderboards import SeeChampions
from bastion.features.rankings.views import Contest, Period
from bastion.features.results.commands import Compare, SeeResults
from bastion.words import later
from bastion.words.results import PERIOD_NAMES
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, Kit, guarded
from cogs.kit.router import on_click
from cogs.results.screens import champions_screen, ranking_screen, steps_screen
from cogs.servers.channels import day_of
from cogs.servers.member_refresh import MemberRefresh


class ResultsCog(BastionCog):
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
        self, interaction: Interaction, period: str = "today", mini: bool | None = None
    ) -> None:
        contest = None if mini is None else Contest.MINI if mini else Contest.DEAL
        await self._show(interaction, SeeResults(Period(period), contest))

    @app_commands.command(name="champions", description=later("See this server's past champions."))
    @guarded
    async def champions_command(self, interaction: Interaction) -> None:
        await self.champions(interaction)

    @on_click("results")
    async def results(self, interaction: Interaction) -> None:
        await self._show(interaction, SeeResults())

    @on_click("results", anew=True)
    async def results_of_day(self, interaction: Interaction, day: date, contest: Contest | None) -> None:
        await self._show(interaction, SeeResults(contest=contest, day=day))

    @on_click("page")
    async def page(
        self,
        interaction: Interaction,
        period: Period,
        page: int,
        contest: Contest | None = Contest.DEAL,
        day: date | None = None,
        as_text: bool | None = None,
    ) -> None:
        await self._show(interaction, SeeResults(period, contest, day, page, as_text))

    @on_click("steps")
    async def steps(self, interaction: Interaction, day: date, as_text: bool | None = None) -> None:
        compared = await self.dispatcher.ask(interaction, Compare(day))
        await self.replies.show(interaction, await to_thread(steps_screen, compared, as_text))

    @on_click("champions")
    async def champions(self, interaction: Interaction, period: Period = Period.WEEK, page: int = 0) -> None:
        champions = await self._member_refresh.before_showing(
            interaction.guild_id,
            lambda: self.dispatcher.ask(interaction, SeeChampions(period, page)),
            lambda shown: [each.player_id for crowning in shown.crownings for each in crowning.champions],
        )
        await self.replies.show(interaction, champions_screen(champions))

    # The next three answer buttons that earlier releases posted.

    @on_click("leaderboard", anew=True)
    async def leaderboard(
        self, interaction: Interaction, period: Period, contest: Contest | None = None
    ) -> None:
        await self._show(interaction, SeeResults(period, contest, day_of(interaction.message)))

    @on_click("period")
    async def period(self, interaction: Interaction, contest: Contest = Contest.DEAL) -> None:
        await self._show(interaction, SeeResults(read_argument(Period, chosen(interaction)), contest))

    @on_click("compare", anew=True)
    async def compare(self, interaction: Interaction, day: date) -> None:
        await self.steps(interaction, day)

    async def _show(self, interaction: Interaction, command: SeeResults) -> None:
        results = await self._member_refresh.before_showing(
            interaction.guild_id,
            lambda: self.dispatcher.ask(interaction, command),
            lambda shown: [
                each.player_id
                for each in shown.board.ranking.standings
                if each.player_id != interaction.user.id
            ],
        )
        await self.replies.show(interaction, await to_thread(ranking_screen, results))
