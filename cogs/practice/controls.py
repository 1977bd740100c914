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
        """Return three buttons at most, which is all that a phone fits. Restart and New keep their places."""
        first, new = _most_useful(board, about) or table, _offer_button(Offer.NEW, board)
        if Action.RESTART in board.actions:
            return [*(first or [menu_button()]), restart_button(board), new][:3]
        return [*first, menu_button(), new][:3]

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


def _most_useful(board: Board, about: AboutDeal) -> list[Control]:
    """Return what the last turn has made possible, or else what an earlier game or win has."""
    actions, game_id, useful = board.actions, board.id.game_id, []
    if Action.REDO in actions:
        useful.append(redo_button(board))
    elif board.elsewhere:
        useful.append(button(in_context("button", "Elsewhere"), click_id("elsewhere", board.id)))
    if Action.REWIND in actions:
        useful.append(
            button(in_context("button", "Rewind"), click_id("rewind", board.id), ButtonStyle.primary)
        )
    if useful:
        return useful
    if about.given_up:
        return [button(offer_name(Offer.REVIEW), click_id("review-last", about.given_up))]
    if Action.SHARE in actions:
        return [_offer_button(Offer.SHARE, board)]
    if Action.REVIEW in actions:
        return [button(in_context("button", "Solution"), click_id("review", game_id, "best", 0))]
    return []
