"""The buttons under a whole deal."""

from typing import TypeVar

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.features.practice.views import AboutDeal
from bastion.words import _, in_context
from cogs.kit.board_controls import BoardControls, Rows, restart_button, undo_button
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, button

AnyDeal = TypeVar("AnyDeal", bound=AboutDeal)


class DealControls(BoardControls[AnyDeal]):
    def last_row(self, board: Board, about: AnyDeal, table: list[Control]) -> list[Control]:
        """A phone fits three words, so Redo lends its place while there is nothing to redo."""
        redo, restart = super().last_row(board, about, table)
        extra = _most_useful(board, about) or next(iter(table), redo)
        new = button(in_context("button", "New"), click_id("new", board.id))
        if Action.REDO not in board.actions:
            return [extra, restart, new]
        return [redo, restart, new, *([extra] if Action.REWIND in board.actions else [])]

    def after_the_game(self, board: Board, about: AnyDeal) -> Rows:
        game_id = board.id.game_id
        if Action.PLAY_AGAIN in board.actions:
            retry = [button(in_context("button", "Play again"), click_id("again", game_id))]
        else:
            retry = [undo_button(board), restart_button(board)]
        onward = [
            button(
                in_context("button", "Share"),
                click_id("share", game_id),
                ButtonStyle.success,
                enabled=Action.SHARE in board.actions,
            ),
            button(in_context("button", "Review"), click_id("review", game_id, "mine", 0)),
            button(in_context("button", "New"), click_id("new", board.id), ButtonStyle.primary),
        ]
        return [retry, onward]

    def welcome(self, board: Board, about: AnyDeal) -> str:
        if about.given_up:
            return _("Here is a new deal. **Last game** reviews the one that you gave up.")
        if about.offers_tutorial and not board.has_moved:
            return _(
                "Send every card home. Tap a card below to move it, or take the one-minute **Tutorial**."
            )
        return self.aim(about) or super().welcome(board, about)

    def aim(self, about: AnyDeal) -> str | None:
        return None


def _most_useful(board: Board, about: AboutDeal) -> Control | None:
    actions, game_id = board.actions, board.id.game_id
    if Action.REWIND in actions:
        return button(in_context("button", "Rewind"), click_id("rewind", board.id), ButtonStyle.primary)
    if about.given_up:
        return button(in_context("button", "Last game"), click_id("review-last", about.given_up))
    if Action.SHARE in actions:
        return button(in_context("button", "Share"), click_id("share", game_id), ButtonStyle.success)
    if Action.REVIEW in actions:
        return button(in_context("button", "Solution"), click_id("review", game_id, "best", 0))
    if about.offers_tutorial:
        style = ButtonStyle.secondary if board.has_moved else ButtonStyle.primary
        return button(in_context("button", "Tutorial"), click_id("lesson", 1), style)
    return None
