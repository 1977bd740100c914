"""Taking turns, by button, menu or command."""

from contextlib import suppress

from discord import Interaction, app_commands

from bastion.core.commands.moves import MakeMoves, MoveElsewhere, Redo, Restart, Show, Suggest, Tap, Undo
from bastion.core.refusals import Refusal
from bastion.core.views import BoardId
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.words import later, speaking
from bastion.words.moves import suggest, vocabulary
from cogs.kit.board_controls import MORE_MOVES
from cogs.kit.clicks import chosen, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.router import on_click
from cogs.kit.screen import MENU_LENGTH

_SUGGESTION_LENGTH = 100


class MovesCog(BastionCog):
    @app_commands.command(description=later("Play one move or many, such as: 7h on 8h, 2c to a"))
    @app_commands.describe(moves=later("Such as 7h, or 7h on 8h, or 7h to 3. Put commas between moves."))
    @guarded
    async def move(self, interaction: Interaction, moves: str) -> None:
        await self.dispatcher.play(interaction, MakeMoves(None, moves, vocabulary()))

    @move.autocomplete("moves")
    async def suggest_moves(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        texts = []
        if len(typed) <= _SUGGESTION_LENGTH:
            with suppress(Refusal), speaking(await self.dispatcher.language(interaction)):
                texts = await self.dispatcher.ask(interaction, Suggest(None, typed, suggest))
        # A cut suggestion would be another move, so one that is too long is left out.
        fitting = [text for text in texts if len(text) <= _SUGGESTION_LENGTH]
        return [app_commands.Choice(name=text, value=text) for text in fitting[:MENU_LENGTH]]

    @app_commands.command(name="undo", description=later("Take back your last move."))
    @guarded
    async def undo_command(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Undo(None))

    @on_click("tap", "hold")
    async def tap(self, interaction: Interaction, board: BoardId, card: Card) -> None:
        await self.dispatcher.play(interaction, Tap(board, card))

    @on_click("put", "follow")
    async def put(self, interaction: Interaction, board: BoardId, move: Move) -> None:
        await self.dispatcher.play(interaction, MakeMoves(board, str(move)))

    @on_click("elsewhere")
    async def move_elsewhere(self, interaction: Interaction, board: BoardId) -> None:
        await self.dispatcher.play(interaction, MoveElsewhere(board))

    @on_click("menu")
    async def pick(self, interaction: Interaction, board: BoardId) -> None:
        choice = chosen(interaction)
        if choice.startswith(MORE_MOVES):
            page = read_argument(int, choice.removeprefix(MORE_MOVES))
            await self.dispatcher.play(interaction, Show(board), menu_page=page)
        else:
            await self.dispatcher.play(interaction, MakeMoves(board, choice))

    @on_click("undo")
    async def undo(self, interaction: Interaction, board: BoardId) -> None:
        await self.dispatcher.play(interaction, Undo(board))

    @on_click("redo")
    async def redo(self, interaction: Interaction, board: BoardId) -> None:
        await self.dispatcher.play(interaction, Redo(board))

    @on_click("restart")
    async def restart(self, interaction: Interaction, board: BoardId) -> None:
        await self.dispatcher.play(interaction, Restart(board))
