"""The buttons and marks that a puzzle has in place of a game's."""

from dataclasses import replace
from typing import TypeVar

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutSteps, AboutWarmUp
from bastion.words import boards, in_context
from bastion.words.reasons import miss_lines, warm_up_words
from cogs.kit.board_controls import BoardControls, Rows, card_rows, hint_button, holding_buttons
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, button
from renderer import Marks

AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsControls(BoardControls[AnySteps]):
    def in_play(self, board: Board, about: AnySteps, menu_page: int, table: list[Control]) -> Rows:
        hint = [hint_button(board)] if Action.HINT in board.actions else []
        rules = button(in_context("button", "Rules"), "puzzle-rules")
        # Cancel has a place of its own, so that a doubled tap on it meets no other button.
        cards = card_rows(board, *hint, *holding_buttons(board)[1:])
        return [*cards, [rules, self.way_out(board, about), *table]]

    def way_out(self, board: Board, about: AnySteps) -> Control:
        return button(in_context("button", "My game"), "resume")

    def status(self, board: Board, about: AnySteps) -> str:
        """Put the goal, which comes first, on a row of its own, and leave a gap under the score."""
        return (boards.status(board) or "").replace(" · ", "\n", 1) + "\n"

    def while_holding(self, about: AnySteps) -> str | None:
        return miss_lines(*about.miss)[-1] if about.miss and about.clues else None

    def marks(self, about: AnySteps, usual: Marks) -> Marks:
        if clues := about.clues:
            return replace(usual, tried=clues.tried, aim=clues.aim.card, to_move=clues.card)
        played = about.feedback.played
        return replace(usual, sent_home=played.home) if played else usual


class PuzzleControls(StepsControls[AboutPuzzle]):
    def after_the_game(self, board: Board, about: AboutPuzzle) -> Rows:
        onward = button(
            in_context("button", "Next puzzle"),
            "practise" if about.practised else "puzzle",
            ButtonStyle.primary,
        )
        solution = button(in_context("button", "Solution"), click_id("puzzle-solution", board.id.game_id))
        return [[onward, solution], [self.way_out(board, about)]]


class MiniControls(StepsControls[AboutMini]):
    def after_the_game(self, board: Board, about: AboutMini) -> Rows:
        first = [
            button(in_context("button", "Share"), click_id("share", board.id.game_id), ButtonStyle.success),
            button(in_context("button", "Compare"), click_id("compare", about.day)),
            button(in_context("button", "Solution"), click_id("solution", about.day)),
        ]
        onward = [
            button(in_context("button", "More puzzles"), "puzzle", ButtonStyle.primary),
            button(in_context("button", "Full deal"), click_id("daily", about.day)),
        ]
        leaderboard = button(in_context("button", "Leaderboard"), "leaderboard:today:mini")
        return [first, onward, [leaderboard] if about.is_ranked else []]


class WarmUpControls(StepsControls[AboutWarmUp]):
    def way_out(self, board: Board, about: AboutWarmUp) -> Control:
        return button(in_context("button", "Skip"), click_id("skip-warm-up", about.leads_to))

    def while_holding(self, about: AboutWarmUp) -> str | None:
        return warm_up_words(about.basic) if about.steps.is_untried else super().while_holding(about)

    def after_the_game(self, board: Board, about: AboutWarmUp) -> Rows:
        onward = click_id("skip-warm-up", about.leads_to)
        return [[button(in_context("button", "Mini"), onward, ButtonStyle.success)]]
