"""Taking turns, by button, menu or command."""

from contextlib import suppress

from discord import Interaction, app_commands

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.notation.suggestions import suggest
from bastion.play.errors import IsTodaysDaily, Refused
from cogs.kit.boards import player_of
from cogs.kit.clicks import BoardId, UnknownButton, chosen, on_click, read_argument
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.screen import MENU_LENGTH
from cogs.screens.board_controls import MORE_MOVES
from cogs.screens.look import Look
from data.errors import StorageError

_SUGGESTION_LENGTH = 100


class Moves(BastionCog):
    @app_commands.command(description="Play one move or many, such as: 7h on 8h, 2c to a")
    @app_commands.describe(moves="Such as 7h, or 7h on 8h, or 7h to 3. Put commas between moves.")
    @guarded
    async def move(self, interaction: Interaction, moves: str) -> None:
        games, player = self.services.games, player_of(interaction)
        await self.boards.show_turn(
            interaction, await games.play(player, await games.last_touched(player), moves)
        )

    @move.autocomplete("moves")
    async def suggest_moves(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        if len(typed) <= _SUGGESTION_LENGTH:
            with suppress(Refused, IsTodaysDaily, StorageError):
                game = await self.services.games.last_touched(player_of(interaction))
                game.check_in_play()
                # A cut suggestion would be another move, so one that is too long is left out.
                texts = [
                    text
                    for text in suggest(game.history, typed, game.aids)
                    if len(text) <= _SUGGESTION_LENGTH
                ]
                return [app_commands.Choice(name=text, value=text) for text in texts[:MENU_LENGTH]]
        return []

    @app_commands.command(name="undo", description="Take back your last move.")
    @guarded
    async def undo_command(self, interaction: Interaction) -> None:
        games, player = self.services.games, player_of(interaction)
        await self.boards.show_turn(interaction, await games.undo(player, await games.last_touched(player)))

    @on_click("tap")
    async def tap(self, interaction: Interaction, board: BoardId, card: Card) -> None:
        game = await self.boards.clicked(interaction, board)
        await self.boards.show_turn(
            interaction, await self.services.games.tap(player_of(interaction), game, card)
        )

    @on_click("hold")
    async def hold(self, interaction: Interaction, board: BoardId, card: Card) -> None:
        game = await self.boards.clicked(interaction, board)
        if all(card != top for _, top in game.position.tops()):
            raise UnknownButton
        await self.boards.show(interaction, game, Look(held=card))

    @on_click("put")
    async def put(self, interaction: Interaction, board: BoardId, move: Move) -> None:
        await self._play(interaction, board, str(move))

    @on_click("follow")
    async def follow_hint(self, interaction: Interaction, board: BoardId, move: Move) -> None:
        await self._play(interaction, board, str(move))

    @on_click("menu")
    async def pick(self, interaction: Interaction, board: BoardId) -> None:
        choice = chosen(interaction)
        if choice.startswith(MORE_MOVES):
            look = Look(menu_page=read_argument(int, choice.removeprefix(MORE_MOVES)))
            await self.boards.show(interaction, await self.boards.clicked(interaction, board), look)
        else:
            await self._play(interaction, board, choice)

    @on_click("undo")
    async def undo(self, interaction: Interaction, board: BoardId) -> None:
        game = await self.boards.clicked(interaction, board)
        await self.boards.show_turn(interaction, await self.services.games.undo(player_of(interaction), game))

    @on_click("redo")
    async def redo(self, interaction: Interaction, board: BoardId) -> None:
        game = await self.boards.clicked(interaction, board)
        await self.boards.show_turn(interaction, await self.services.games.redo(player_of(interaction), game))

    @on_click("restart")
    async def restart(self, interaction: Interaction, board: BoardId) -> None:
        game = await self.boards.clicked(interaction, board)
        await self.boards.show_turn(
            interaction, await self.services.games.restart(player_of(interaction), game)
        )

    async def _play(self, interaction: Interaction, board: BoardId, text: str) -> None:
        game = await self.boards.clicked(interaction, board)
        await self.boards.show_turn(
            interaction, await self.services.games.play(player_of(interaction), game, text)
        )
