"""Hints, rewinds and reviews."""

from discord import Interaction, app_commands

from bastion.core.commands.hints import Hint, Rewind
from bastion.core.views import BoardId
from bastion.features.reviews.commands import ReviewGame
from bastion.words import later
from cogs.kit.cog import BastionCog, guarded
from cogs.kit.router import on_click
from cogs.reviews.screens import Track, review_screen


class HintsCog(BastionCog):
    @app_commands.command(
        name="hint", description=later("Show a winning move, or the move that lost the game.")
    )
    @guarded
    async def hint_command(self, interaction: Interaction) -> None:
        await self.dispatcher.play(interaction, Hint(None))

    @on_click("hint")
    async def hint(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self.dispatcher.play(interaction, Hint(board, agreed=agreed))

    @on_click("rewind")
    async def rewind(self, interaction: Interaction, board: BoardId, agreed: bool = False) -> None:
        await self.dispatcher.play(interaction, Rewind(board, agreed=agreed))

    @on_click("review")
    async def review(
        self,
        interaction: Interaction,
        game_id: int,
        track: Track,
        turn: int,
        agreed: bool = False,
        _button: str = "",
    ) -> None:
        review = await self.dispatcher.ask(interaction, ReviewGame(BoardId(game_id), agreed=agreed))
        await self.replies.show(interaction, review_screen(review, track, turn))

    @on_click("review-last", anew=True)
    async def review_beside_the_new_game(self, interaction: Interaction, game_id: int) -> None:
        await self.review(interaction, game_id, Track.MINE, 0)
