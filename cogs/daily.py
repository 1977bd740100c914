"""Playing the daily."""

from datetime import date

from discord import Interaction, app_commands

from bastion.core.views import Board
from bastion.features.daily.commands import OpenDaily
from bastion.features.daily.views import AboutDaily
from bastion.features.posts.commands import OpenFromPost
from bastion.features.rankings.views import Period
from bastion.words import _, in_context, later
from bastion.words.scores import score_words
from cogs.kit.board_controls import Rows
from cogs.kit.clicks import click_id
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.markup import moment
from cogs.kit.router import on_click
from cogs.kit.screen import button
from cogs.practice.controls import DealControls


class DailyControls(DealControls[AboutDaily]):
    def after_the_game(self, board: Board, about: AboutDaily) -> Rows:
        leaderboard = button(in_context("button", "Leaderboard"), click_id("leaderboard", Period.TODAY))
        return [*super().after_the_game(board, about), [leaderboard] if about.ends_at else []]

    def aim(self, about: AboutDaily) -> str | None:
        if about.ends_at is None:
            return None
        aim = (
            _("Your best: {score}.", score=score_words(about.best)) if about.best else _("Fewest moves wins.")
        )
        return " ".join([aim, _("Undo and Restart are free. Ends {when}.", when=moment(about.ends_at, "R"))])


class DailyCog(BastionCog):
    help_lines = (later("/daily is today's full deal, the same for everyone"),)
    screens = FeatureScreens(boards={AboutDaily: DailyControls()})

    @app_commands.command(description=later("Play today's full deal, the same for everyone."))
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
