"""Puzzles and the Mini."""

from datetime import date

from discord import Interaction, app_commands

from bastion.engine.puzzles import LAST_PUZZLE
from bastion.features.posts.commands import OpenFromPost
from bastion.features.puzzles.commands import OpenMini, OpenPuzzle
from bastion.features.puzzles.views import AboutMini, AboutPuzzle
from bastion.words import later
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click
from cogs.puzzles.controls import MiniControls, PuzzleControls


class PuzzlesCog(BastionCog):
    screens = FeatureScreens(boards={AboutPuzzle: PuzzleControls(), AboutMini: MiniControls()})

    @app_commands.command(description=later("Solve a short puzzle at your level."))
    @app_commands.describe(number=later("A puzzle's number. Leave it out for your next one."))
    @guarded
    async def puzzle(
        self, interaction: Interaction, number: app_commands.Range[int, 1, LAST_PUZZLE] | None = None
    ) -> None:
        await self.dispatcher.play(interaction, OpenPuzzle(number))

    @app_commands.command(description=later("Solve today's Mini: one short puzzle, the same for everyone."))
    @app_commands.describe(day=later("A past day to play unranked, such as yesterday or 24 Dec."))
    @guarded
    async def mini(self, interaction: Interaction, day: str | None = None) -> None:
        await self.dispatcher.play(interaction, OpenMini(await typed_day(self.dispatcher, interaction, day)))

    @mini.autocomplete("day")
    async def suggest(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest_days(self.dispatcher, interaction, typed)

    @on_click("puzzle")
    async def next_puzzle(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, OpenPuzzle())

    @on_click("mini", anew=True)
    async def mini_of(self, interaction: Interaction, day: date) -> None:
        await self.dispatcher.play(interaction, OpenFromPost(day, OpenMini))
