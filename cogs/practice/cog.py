"""Starting and resuming games."""

from dataclasses import astuple

from discord import ButtonStyle, Interaction, app_commands

from bastion.core.command import Command
from bastion.core.commands.moves import Show
from bastion.core.commands.time import Today
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Board, BoardId
from bastion.engine.deals import LAST_DEAL
from bastion.engine.difficulty import Difficulty
from bastion.engine.rules import Variant
from bastion.features.challenges.commands import accept_challenge
from bastion.features.practice.commands.games import Deal, DealRequest, GoBack, New, PlayAgain, Resume
from bastion.features.practice.refusals import PracticeRefusal
from bastion.features.practice.views import AboutDeal
from bastion.words import in_context, later
from cogs.kit.clicks import click_id
from cogs.kit.cog import GAME_CHOICES, BastionCog, guarded
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.replies import progress
from cogs.kit.router import on_click
from cogs.kit.screen import Control, button
from cogs.practice.controls import DealControls
from cogs.practice.new_game_screen import new_game_screen

_DIFFICULTIES = {
    Difficulty.EASY: later("Easy"),
    Difficulty.MEDIUM: later("Medium"),
    Difficulty.HARD: later("Hard"),
}


def _same_deal_button(refusal: Refusal) -> Control:
    same_deal = click_id("deal", refusal.values["variant"], refusal.values["deal"])
    return button(in_context("button", "Play"), same_deal, ButtonStyle.primary)


class PracticeCog(BastionCog):
    screens = FeatureScreens(
        boards={AboutDeal: DealControls()},
        agreeing={Deal: lambda deal, _board: click_id("replace", deal.after, *astuple(deal.request))},
        offers={
            PracticeRefusal.WATCHING: _same_deal_button,
            RefusalCode.NOT_YOUR_GAME: lambda _refusal: button(
                in_context("button", "Play"), "play", ButtonStyle.primary
            ),
        },
    )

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
        request = DealRequest(Variant(game or Variant.BASTION), deal, grade, bool(take_back))
        await self.dispatcher.play(interaction, Deal(request))

    @app_commands.command(description=later("Bring back the game that you last played."))
    @guarded
    async def board(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Show(None))

    @on_click("play")
    async def resume_or_start(self, interaction: Interaction) -> None:
        await self._open(interaction, Resume())

    @on_click("choose")
    async def show_choices(self, interaction: Interaction) -> None:
        await self.replies.show(interaction, new_game_screen(await self.dispatcher.ask(interaction, Today())))

    @on_click("choose")
    async def deal_as_chosen(
        self, interaction: Interaction, variant: Variant, difficulty: Difficulty | None, take_back: bool
    ) -> None:
        await self._open(interaction, Deal(DealRequest(variant, None, difficulty, take_back)))

    async def _open(self, interaction: Interaction, command: Command[Board]) -> None:
        """Show a game in the clicked message's place, or as a new one if the channel is to watch it."""
        board = await self.dispatcher.ask(interaction, command)
        progress(interaction).anew = board.is_public
        await self.dispatcher.show(interaction, board)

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
        challenge_id: int | None = None,
    ) -> None:
        request = DealRequest(variant, deal, difficulty, take_back)
        command = (
            accept_challenge(challenge_id, request, game_id)
            if challenge_id
            else Deal(request, game_id, agreed=True)
        )
        await self.dispatcher.play(interaction, command)

    @on_click("resume")
    async def go_back(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, GoBack())
