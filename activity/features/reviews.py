"""Reviews at the table."""

from activity.features.base import BoardButtons, TableFeature, tool
from activity.parts import Json, action, button
from activity.scenes.review_scene import review_update
from bastion.core.views import Action, Board, BoardId
from bastion.features.reviews.commands import CloseReview, RetryMistake, ReviewGame
from bastion.features.reviews.views import AboutRetry, Review
from bastion.words import in_context
from bastion.words.reviews import next_mistake_label


class RetryButtons(BoardButtons[AboutRetry]):
    def tools(self, board: Board, about: AboutRetry) -> list[Json]:
        back = action("review", game=about.game_id, number=about.turn)
        return [
            button(in_context("button", "Review"), back, icon="back"),
            tool(board, Action.HINT, in_context("button", "Hint"), "i"),
        ]

    def offers(self, board: Board, about: AboutRetry) -> list[Json]:
        return self.after_the_game(board, about) if about.is_solved else super().offers(board, about)

    def after_the_game(self, board: Board, about: AboutRetry) -> list[Json]:
        if about.next_turn is None:
            onward = button(in_context("button", "Play"), action("resume"), style="primary")
        else:
            retry = action("retry", game=about.game_id, number=about.next_turn)
            onward = button(next_mistake_label(), retry, style="primary")
        return [onward, button(in_context("button", "Menu"), action("menu"))]


FEATURE = TableFeature(
    boards={AboutRetry: RetryButtons()},
    commands={
        "review": lambda asking: ReviewGame(BoardId(asking.action.game)),
        "retry": lambda asking: RetryMistake(BoardId(asking.action.game), asking.action.number),
        "close-review": lambda _asking: CloseReview(),
    },
    views={Review: lambda review, asked: review_update(review, asked.number, is_own=asked.name != "best")},
)
