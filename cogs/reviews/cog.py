"""Reviews."""

from discord import Interaction

from bastion.core.commands.moves import Show
from bastion.core.views import BoardId
from bastion.features.reviews.commands import CloseReview, RetryMistake, ReviewGame
from bastion.features.reviews.views import AboutRetry
from cogs.kit.clicks import chosen, click_id, read_argument
from cogs.kit.cog import BastionCog
from cogs.kit.feature_screens import FeatureScreens
from cogs.kit.router import on_click
from cogs.reviews.screens import RetryControls, Track, review_screen


class ReviewsCog(BastionCog):
    screens = FeatureScreens(
        boards={AboutRetry: RetryControls()},
        agreeing={
            ReviewGame: lambda _command, board: click_id("review", board.game_id, "mine", 0, True),
            RetryMistake: lambda command, board: click_id("retry", board.game_id, command.turn, True),
        },
    )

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

    @on_click("review-close")
    async def close(self, interaction: Interaction, game_id: int) -> None:
        await self.dispatcher.ask(interaction, CloseReview())
        await self.dispatcher.play(interaction, Show(BoardId(game_id)))

    @on_click("mistake")
    async def go_to_mistake(self, interaction: Interaction, game_id: int) -> None:
        await self.review(interaction, game_id, Track.MINE, read_argument(int, chosen(interaction)))

    @on_click("retry", "slip")  # older messages have the second
    async def retry_mistake(
        self, interaction: Interaction, game_id: int, turn: int | None = None, agreed: bool = False
    ) -> None:
        await self.dispatcher.play(interaction, RetryMistake(BoardId(game_id), turn, agreed=agreed))
