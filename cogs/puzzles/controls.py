"""The buttons and marks that a puzzle has in place of a game's."""

from dataclasses import replace
from typing import TypeVar

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.features.puzzles.views import AboutMini, AboutPuzzle, AboutSteps, AboutWarmUp, Onward
from bastion.features.rankings.views import Contest
from bastion.words import boards, in_context
from bastion.words.clues import clue_lines
from bastion.words.puzzles import onward_label
from bastion.words.reasons import warm_up_words
from cogs.kit.board_controls import BoardControls, Rows, cancel_button, card_rows, hint_button
from cogs.kit.clicks import click_id
from cogs.kit.day_buttons import play_id
from cogs.kit.navigation import menu_button
from cogs.kit.screen import Control, button, in_rows
from renderer import Marks

AnySteps = TypeVar("AnySteps", bound=AboutSteps)


class StepsControls(BoardControls[AnySteps]):
    def in_play(self, board: Board, about: AnySteps, menu_page: int, table: list[Control]) -> Rows:
        hint = [hint_button(board)] if Action.HINT in board.actions else []
        rules = button(in_context("button", "Rules"), "puzzle-rules")
        # A doubled tap on Cancel meets only Rules, which changes nothing.
        last = [cancel_button(board), rules] if board.held else [rules, self.way_out(board, about), *table]
        return [*card_rows(board, *hint), last]

    def way_out(self, board: Board, about: AnySteps) -> Control:
        return menu_button()

    def status(self, board: Board, about: AnySteps) -> str:
        """Put the goal on a row of its own. The squares wait for a first try, which leaves room for rules."""
        goal, squares, *score = (boards.status(board) or "").split(" · ")
        rest = " · ".join(score if about.steps.is_untried else [squares, *score])
        return f"{goal}\n{rest}".strip()

    def while_holding(self, about: AnySteps) -> str | None:
        return "\n".join(clue_lines(about.miss)) if about.miss and about.clues else None

    def marks(self, about: AnySteps, usual: Marks) -> Marks:
        marks = replace(usual, tallest=about.steps.tallest)
        if clues := about.clues:
            return replace(marks, **clues._asdict())
        played = about.feedback.played
        return replace(marks, sent_home=played.home) if played else marks


class PuzzleControls(StepsControls[AboutPuzzle]):
    def after_the_game(self, board: Board, about: AboutPuzzle) -> Rows:
        return _onward_rows(board, about.onward, {})


class MiniControls(StepsControls[AboutMini]):
    def after_the_game(self, board: Board, about: AboutMini) -> Rows:
        of_its_day = {
            Onward.RESULTS: click_id("results", about.day, Contest.MINI),
            Onward.FULL_DEAL: play_id(about.day),
        }
        return _onward_rows(board, about.onward, of_its_day)


def _onward_rows(board: Board, onward: list[Onward], more_ids: dict[Onward, str]) -> Rows:
    ids = more_ids | {
        Onward.NEXT_PUZZLE: "puzzle",
        Onward.NEXT_PRACTICE: "practise",
        Onward.SHARE: click_id("share", board.id.game_id),
        Onward.SOLUTION: click_id("puzzle-solution", board.id.game_id),
        Onward.MINI: "mini",
        Onward.JOURNEY: "journey",
        Onward.REMIND: "remind-me",
        Onward.MENU: "menu",
    }
    first, *rest = onward
    lit = button(onward_label(first), ids[first], ButtonStyle.primary)
    return in_rows([lit, *(button(onward_label(each), ids[each]) for each in rest)])


class WarmUpControls(StepsControls[AboutWarmUp]):
    def way_out(self, board: Board, about: AboutWarmUp) -> Control:
        return button(in_context("button", "Skip"), click_id("skip-warm-up", about.leads_to))

    def while_holding(self, about: AboutWarmUp) -> str | None:
        return warm_up_words(about.basic) if about.steps.is_untried else super().while_holding(about)

    def after_the_game(self, board: Board, about: AboutWarmUp) -> Rows:
        onward = click_id("skip-warm-up", about.leads_to)
        return [[button(in_context("button", "Mini"), onward, ButtonStyle.primary), menu_button()]]
