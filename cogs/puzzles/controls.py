"""The buttons that a puzzle has in place of a game's."""

from typing import TypeVar

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutSteps
from bastion.words import in_context
from cogs.kit.board_controls import BoardControls, Rows, card_rows, hint_button, holding_buttons
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, button

AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsControls(BoardControls[AnySteps]):
    def in_play(self, board: Board, about: AnySteps, menu_page: int, table: list[Control]) -> Rows:
        hint = [hint_button(board)] if Action.HINT in board.actions else []
        # Cancel has a place of its own, so that a doubled tap on it meets no other button.
        return [*card_rows(board, *hint, *holding_buttons(board)[1:]), [self.way_out(board), *table]]

    def way_out(self, board: Board) -> Control:
        return button(in_context("button", "Full game"), "resume")


class PuzzleControls(StepsControls[AboutPuzzle]):
    def after_the_game(self, board: Board, about: AboutPuzzle) -> Rows:
        return [
            [button(in_context("button", "Next puzzle"), "puzzle", ButtonStyle.primary), self.way_out(board)]
        ]


class MiniControls(StepsControls[AboutMini]):
    def after_the_game(self, board: Board, about: AboutMini) -> Rows:
        first = [
            button(in_context("button", "Share"), click_id("share", board.id.game_id), ButtonStyle.success)
        ]
        if about.is_ranked:
            first.append(button(in_context("button", "Leaderboard"), "leaderboard:today:mini"))
        more = button(in_context("button", "More puzzles"), "puzzle", ButtonStyle.primary)
        return [first, [more, button(in_context("button", "Full deal"), click_id("daily", about.day))]]
