"""Whole deals at the table."""

from typing import TypeVar

from activity.features.base import Asking, BoardButtons, TableFeature, tool
from activity.features.rankings import results_button
from activity.parts import Json, action, button
from bastion.core.views import Action, Board
from bastion.features.daily.views import AboutDaily
from bastion.features.home.views import Offer, offers_after
from bastion.features.practice.commands.games import Deal, DealRequest, GoBack, New, PlayAgain, Resume
from bastion.features.practice.views import AboutDeal
from bastion.features.rankings.views import Contest
from bastion.words import in_context
from bastion.words.home import offer_name

AnyDeal = TypeVar("AnyDeal", bound=AboutDeal)
_AMONG_THE_TOOLS = (Offer.UNDO, Offer.RESTART)


class DealButtons(BoardButtons[AnyDeal]):
    def tools(self, board: Board, about: AnyDeal) -> list[Json]:
        return [*super().tools(board, about), tool(board, Action.NEW, in_context("button", "New"))]

    def offers(self, board: Board, about: AnyDeal) -> list[Json]:
        if offers := super().offers(board, about):
            return offers
        if about.given_up:
            return [button(in_context("button", "Review"), action("review", game=about.given_up))]
        if Action.REVIEW in board.actions and board.at_start:
            return [
                button(in_context("button", "Solution"), action("review", game=board.id.game_id, name="best"))
            ]
        return []

    def after_the_game(self, board: Board, about: AnyDeal) -> list[Json]:
        offers = [offer for offer in offers_after(board) if offer not in _AMONG_THE_TOOLS]
        first, *others = (_offer_button(offer, board) for offer in offers)
        return [first | {"style": "primary"}, *others]


def _offer_button(offer: Offer, board: Board) -> Json:
    if offer is Offer.RESULTS and isinstance(board.about, AboutDaily):
        return results_button(board.about.day, Contest.DEAL)
    actions = {
        Offer.NEW: action("new"),
        Offer.SHARE: action("share", game=board.id.game_id),
        Offer.REVIEW: action("review", game=board.id.game_id),
        Offer.AGAIN: action("again"),
        Offer.MENU: action("menu"),
    }
    return button(offer_name(offer), actions[offer])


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
