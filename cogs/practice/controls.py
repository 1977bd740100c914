"""The buttons under a whole deal."""

from typing import TypeVar

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.features.daily.views import AboutDaily
from bastion.features.home.views import Offer, offers_after
from bastion.features.practice.views import AboutDeal
from bastion.features.rankings.views import Contest
from bastion.words import _, in_context
from bastion.words.home import offer_name
from cogs.kit.board_controls import BoardControls, Rows, redo_button, restart_button
from cogs.kit.clicks import click_id
from cogs.kit.day_buttons import results_button
from cogs.kit.navigation import menu_button
from cogs.kit.screen import Control, button, in_rows

AnyDeal = TypeVar("AnyDeal", bound=AboutDeal)


class DealControls(BoardControls[AnyDeal]):
    def last_row(self, board: Board, about: AnyDeal, table: list[Control]) -> list[Control]:
        """A phone fits three words, so Menu has whichever place is not needed for the game."""
        first = _most_useful(board, about) or next(iter(table), None)
        restart = restart_button(board) if Action.RESTART in board.actions else None
        wanted = [first, restart] if first and restart else [first, menu_button(), restart]
        return [*filter(None, wanted), _offer_button(Offer.NEW, board)]

    def after_the_game(self, board: Board, about: AnyDeal) -> Rows:
        first, *others = (_offer_button(offer, board) for offer in offers_after(board))
        return in_rows([first | {"style": ButtonStyle.primary.value}, *others])

    def welcome(self, board: Board, about: AnyDeal) -> str:
        if about.given_up:
            return _("Here is a new deal. **Review** shows the one that you gave up.")
        return self.aim(about) or _("Send every card home. Tap a card below to move it, up or down in suit.")

    def aim(self, about: AnyDeal) -> str | None:
        return None


def _offer_button(offer: Offer, board: Board) -> Control:
    game_id, about = board.id.game_id, board.about
    if offer is Offer.RESULTS and isinstance(about, AboutDaily):
        return results_button(about.day, Contest.DEAL)
    ids = {
        Offer.NEW: click_id("new", board.id),
        Offer.SHARE: click_id("share", game_id),
        Offer.REVIEW: click_id("review", game_id, "mine", 0),
        Offer.AGAIN: click_id("again", game_id),
        Offer.UNDO: click_id(Action.UNDO, board.id),
        Offer.RESTART: click_id(Action.RESTART, board.id),
        Offer.MENU: "menu",
    }
    return button(offer_name(offer), ids[offer])


def _most_useful(board: Board, about: AboutDeal) -> Control | None:
    actions, game_id = board.actions, board.id.game_id
    if Action.REWIND in actions:
        return button(in_context("button", "Rewind"), click_id("rewind", board.id), ButtonStyle.primary)
    if Action.REDO in actions:
        return redo_button(board)
    if board.elsewhere:
        return button(in_context("button", "Elsewhere"), click_id("elsewhere", board.id))
    if about.given_up:
        return button(offer_name(Offer.REVIEW), click_id("review-last", about.given_up))
    if Action.SHARE in actions:
        return _offer_button(Offer.SHARE, board)
    if Action.REVIEW in actions:
        return button(in_context("button", "Solution"), click_id("review", game_id, "best", 0))
    return None
