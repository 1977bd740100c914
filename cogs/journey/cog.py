"""The Journey's buttons."""

from discord import Interaction

from bastion.core.command import Command
from bastion.core.views import Board, BoardId
from bastion.features.journey.commands import GoOn, OpenLevel, RewindToPar, SeeMap, SeeOpening, SkipLevel
from bastion.features.journey.views import AboutJudgedLevel, AboutLevel, Map, Opening
from cogs.journey.controls import JudgedLevelControls, LevelControls
from cogs.journey.screens import map_screen, opening_screen
from cogs.kit.cog import BastionCog
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click


class JourneyCog(BastionCog):
    screens = FeatureScreens(boards={AboutJudgedLevel: JudgedLevelControls(), AboutLevel: LevelControls()})

    @on_click("journey")
    async def go_on(self, interaction: Interaction, number: int | None = None) -> None:
        await self._show(interaction, GoOn(number))

    @on_click("lesson")
    async def old_tutorial_button(self, interaction: Interaction, lesson: int) -> None:
        await self._show(interaction, GoOn())

    @on_click("level")
    async def level(self, interaction: Interaction, number: int) -> None:
        await self._show(interaction, OpenLevel(number))

    @on_click("skip-level")
    async def skip(self, interaction: Interaction, game_id: int) -> None:
        await self._show(interaction, SkipLevel(BoardId(game_id)))

    @on_click("rewind-to-par")
    async def rewind_to_par(self, interaction: Interaction, board: BoardId) -> None:
        await self._show(interaction, RewindToPar(board))

    @on_click("journey-map")
    async def map(self, interaction: Interaction, chapter: int | None = None) -> None:
        await self._show(interaction, SeeMap(chapter))

    @on_click("chapter")
    async def opening(self, interaction: Interaction, chapter: int) -> None:
        await self._show(interaction, SeeOpening(chapter))

    async def _show(self, interaction: Interaction, command: Command[Board | Map | Opening]) -> None:
        match await self.dispatcher.ask(interaction, command):
            case Map() as shown:
                await self.replies.show(interaction, await map_screen(shown))
            case Opening() as opening:
                await self.replies.show(interaction, await opening_screen(opening))
            case Board() as board:
                await self.dispatcher.show(interaction, board)
