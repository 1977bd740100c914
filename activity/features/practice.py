"""Whole deals at the table."""

from typing import TypeVar

from activity.features.base import Asking, BoardButtons, TableFeature, tool
from activity.parts import Json, action, button
from bastion.core.views import Action, Board
from bastion.features.practice.commands.games import Deal, DealRequest, GoBack, New, PlayAgain, Resume
from bastion.features.practice.views import AboutDeal
from bastion.words import in_context

AnyDeal = TypeVar("AnyDeal", bound=AboutDeal)


class DealButtons(BoardButtons[AnyDeal]):
    def tools(self, board: Board, about: AnyDeal) -> list[Json]:
        return [*super().tools(board, about), tool(board, Action.NEW, in_context("button", "New"))]

    def offers(self, board: Board, about: AnyDeal) -> list[Json]:
        if offers := super().offers(board, about):
            return offers
        if about.given_up:
            return [button(in_context("button", "Review last"), action("review", game=about.given_up))]
        if Action.REVIEW in board.actions and board.at_start:
            return [
                button(in_context("button", "Solution"), action("review", game=board.id.game_id, name="best"))
            ]
        if about.offers_tutorial and not board.has_moved:
            return [button(in_context("button", "Tutorial"), action("lesson", number=1), style="primary")]
        return []

    def after_the_game(self, board: Board, about: AnyDeal) -> list[Json]:
        offers = {
            Action.REVIEW: button(in_context("button", "Review"), action("review", game=board.id.game_id)),
            Action.PLAY_AGAIN: button(in_context("button", "Play again"), action("again")),
            Action.SHARE: button(in_context("button", "Share"), action("share", game=board.id.game_id)),
            Action.NEW: button(in_context("button", "New game"), action("new"), style="primary"),
        }
        return [offer for needs, offer in offers.items() if needs in board.actions]


def _deal(asking: Asking) -> Deal:
    asked, number = asking.action, asking.number
    return Deal(
        DealRequest(asked.variant, number, asked.difficulty if number is None else None, asked.take_back)
    )


FEATURE = TableFeature(
    boards={AboutDeal: DealButtons()},
    commands={
        "deal": _deal,
        "new": lambda asking: New(asking.board),
        "again": lambda asking: PlayAgain(asking.board),
        "resume": lambda _asking: Resume(),
        "leave": lambda _asking: GoBack(),
    },
)
