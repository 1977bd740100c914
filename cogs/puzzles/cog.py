"""Puzzles and the Mini."""

from datetime import date

from discord import Interaction, app_commands

from bastion.core.views import BoardId
from bastion.engine.puzzles import LAST_PUZZLE
from bastion.features.accounts.commands.account import SeeSettings
from bastion.features.posts.commands import OpenFromPost
from bastion.features.puzzles.commands import (
    OpenMini,
    OpenPuzzle,
    PractiseWeakestIdea,
    SeeMiniSolution,
    SeeSolution,
)
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutWarmUp
from bastion.words import later
from cogs.kit.clicks import chosen, click_id, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.days import suggest_days, typed_day
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click
from cogs.puzzles.controls import MiniControls, PuzzleControls, WarmUpControls
from cogs.puzzles.screens import rules_screen, solution_screen


class PuzzlesCog(BastionCog):
    screens = FeatureScreens(
        boards={AboutPuzzle: PuzzleControls(), AboutMini: MiniControls(), AboutWarmUp: WarmUpControls()},
        agreeing={OpenPuzzle: lambda command, _board: click_id("unrated", command.number)},
    )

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

    @on_click("mini")
    async def todays_mini(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, OpenMini())

    @on_click("mini", anew=True)
    async def mini_of(self, interaction: Interaction, day: date) -> None:
        await self.dispatcher.play(interaction, OpenFromPost(day, OpenMini))

    @on_click("skip-warm-up")
    async def skip_warm_up(self, interaction: Interaction, day: date | None) -> None:
        await self.dispatcher.play(interaction, OpenMini(day, skips_warm_up=True))

    @on_click("mini-day", anew=True)
    async def mini_from_a_menu(self, interaction: Interaction, menu_name: str) -> None:
        await self.dispatcher.play(interaction, OpenMini(read_argument(date, chosen(interaction))))

    @on_click("unrated")
    async def open_unrated(self, interaction: Interaction, number: int) -> None:
        await self.dispatcher.play(interaction, OpenPuzzle(number, agreed=True))

    @on_click("practise")
    async def practise(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, PractiseWeakestIdea())

    @on_click("puzzle-rules", anew=True)
    async def rules(self, interaction: Interaction) -> None:
        await self.replies.show(
            interaction, rules_screen(await self.dispatcher.ask(interaction, SeeSettings()))
        )

    @on_click("solution", anew=True)
    async def mini_solution(self, interaction: Interaction, day: date) -> None:
        solution = await self.dispatcher.ask(interaction, SeeMiniSolution(day))
        await self.replies.show(interaction, await solution_screen(solution))

    @on_click("puzzle-solution", anew=True)
    async def puzzle_solution(self, interaction: Interaction, game_id: int) -> None:
        solution = await self.dispatcher.ask(interaction, SeeSolution(BoardId(game_id)))
        await self.replies.show(interaction, await solution_screen(solution))
