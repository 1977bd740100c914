"""Playing the daily."""

from datetime import date

from discord import Interaction, app_commands

from bastion.features.daily.commands import OpenDaily
from bastion.features.daily.views import AboutDaily
from bastion.features.posts.commands import OpenFromPost
from bastion.words import _, later
from bastion.words.scores import score_words
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.markup import moment
from cogs.kit.router import on_click
from cogs.practice.controls import DealControls


class DailyControls(DealControls[AboutDaily]):
    def aim(self, about: AboutDaily) -> str | None:
        if about.ends_at is None:
            return None
        aim = (
            _("Your best: {score}.", score=score_words(about.best)) if about.best else _("Fewest moves wins.")
        )
        return " ".join([aim, _("Undo and Restart are free. Ends {when}.", when=moment(about.ends_at, "R"))])


class DailyCog(BastionCog):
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

    @on_click("daily")
    async def play_today(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, OpenDaily())

    @on_click("past-daily")
    async def play_past_day(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, OpenDaily(read_argument(date, chosen(interaction))))
