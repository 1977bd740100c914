"""Starting and resuming games."""

from discord import Interaction, app_commands

from bastion.core.commands.moves import Show
from bastion.core.views import BoardId
from bastion.engine.deals import LAST_DEAL
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.features.lessons.commands import OpenLesson
from bastion.features.practice.commands.games import Deal, DealRequest, GoBack, New, PlayAgain, Resume
from bastion.words import later
from cogs.kit.cog import GAME_CHOICES, BastionCog, guarded
from cogs.kit.router import on_click

_DIFFICULTIES = {
    Difficulty.EASY: later("Easy"),
    Difficulty.MEDIUM: later("Medium"),
    Difficulty.HARD: later("Hard"),
}


class PracticeCog(BastionCog):
    @app_commands.command(description=later("Play Bastion solitaire, or resume your game."))
    @app_commands.describe(
        deal=later("A deal number. Leave it out for a random deal that can be won."),
        game=later("Bastion has two free cells, Ten by One has one, and Fortress none."),
        difficulty=later("How hard a random deal should be."),
        take_back=later("Let cards come back from home. The game stays out of your records."),
    )
    @app_commands.choices(
        game=GAME_CHOICES,
        difficulty=[app_commands.Choice(name=name, value=each.value) for each, name in _DIFFICULTIES.items()],
    )
    @guarded
    async def play(
        self,
        interaction: Interaction,
        deal: app_commands.Range[int, 1, LAST_DEAL] | None = None,
        game: str | None = None,
        difficulty: str | None = None,
        take_back: bool | None = None,
    ) -> None:
        if (deal, game, difficulty, take_back) == (None, None, None, None):
            await self.resume_or_start(interaction)
            return
        grade = Difficulty(difficulty) if difficulty else None
        wanted = DealRequest(Variant(game or Variant.BASTION), deal, grade, bool(take_back))
        await self.dispatcher.play(interaction, Deal(wanted))

    @app_commands.command(description=later("Bring back the game that you last played."))
    @guarded
    async def board(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Show(None))

    @on_click("play", anew=True)
    async def resume_or_start(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Resume())

    @on_click("board")
    async def redraw(self, interaction: Interaction, game_id: int) -> None:
        await self.dispatcher.play(interaction, Show(BoardId(game_id)))

    @on_click("deal", anew=True)
    async def same_deal(self, interaction: Interaction, variant: Variant, deal: int) -> None:
        await self.dispatcher.play(interaction, Deal(DealRequest(variant, deal)))

    @on_click("new")
    async def new(self, interaction: Interaction, board: BoardId) -> None:
        await self.dispatcher.play(interaction, New(board))

    @on_click("again")
    async def again(self, interaction: Interaction, game_id: int) -> None:
        await self.dispatcher.play(interaction, PlayAgain(BoardId(game_id)))

    @on_click("replace")
    async def replace(
        self,
        interaction: Interaction,
        game_id: int,
        variant: Variant,
        deal: int | None,
        difficulty: Difficulty | None,
        take_back: bool,
        challenge_id: int | None,
    ) -> None:
        wanted = DealRequest(variant, deal, difficulty, take_back, challenge_id)
        await self.dispatcher.play(interaction, Deal(wanted, game_id, agreed=True))

    @on_click("lesson")
    async def lesson(self, interaction: Interaction, number: int) -> None:
        await self.dispatcher.play(interaction, OpenLesson(number))

    @on_click("resume")
    async def go_back(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, GoBack())
