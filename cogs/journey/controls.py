"""The buttons under a level."""

from dataclasses import replace

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.engine.levels import LAST_LEVEL
from bastion.features.journey.views import AboutJudgedLevel, AboutLevel, Standing
from bastion.words import in_context
from bastion.words.reasons import warm_up_words
from cogs.kit.board_controls import BoardControls, Rows, redo_button, restart_button
from cogs.kit.clicks import click_id
from cogs.kit.navigation import menu_button
from cogs.kit.screen import Control, button, in_rows
from cogs.puzzles.controls import StepsControls
from renderer import Marks


class JudgedLevelControls(StepsControls[AboutJudgedLevel]):
    def way_out(self, board: Board, about: AboutJudgedLevel) -> Control:
        return _skip_button(board) if about.standing.may_skip else _map_button(about.standing)

    def while_holding(self, about: AboutJudgedLevel) -> str | None:
        if about.basic and about.steps.is_untried:
            return warm_up_words(about.basic)
        return super().while_holding(about)

    def after_the_game(self, board: Board, about: AboutJudgedLevel) -> Rows:
        return _after_a_win(about.standing, [])


class LevelControls(BoardControls[AboutLevel]):
    def last_row(self, board: Board, about: AboutLevel, table: list[Control]) -> list[Control]:
        """Return three buttons at most, which is all that a phone fits. Each keeps its place."""
        first = _rewind_buttons(board, about) or _last_turn_buttons(board) or table or [menu_button()]
        skip = [_skip_button(board)] if about.standing.may_skip else []
        if Action.RESTART in board.actions:
            return [*first, restart_button(board), *(skip or [_map_button(about.standing)])]
        return [*first, _map_button(about.standing), *skip]

    def after_the_game(self, board: Board, about: AboutLevel) -> Rows:
        return _after_a_win(about.standing, _rewind_buttons(board, about, ButtonStyle.secondary))

    def marks(self, about: AboutLevel, usual: Marks) -> Marks:
        return replace(usual, tried=about.mistake.moves[0]) if about.mistake else usual


def _after_a_win(standing: Standing, rewind: list[Control]) -> Rows:
    number = standing.level.number
    if number == LAST_LEVEL:
        onward = button(in_context("button", "Full deal"), "daily", ButtonStyle.primary)
    else:
        onward = button(in_context("button", "Next"), click_id("journey", number + 1), ButtonStyle.primary)
    again = button(in_context("button", "Again"), click_id("level", number))
    return in_rows([onward, again, *rewind, _map_button(standing), menu_button()])


def _rewind_buttons(
    board: Board, about: AboutLevel, style: ButtonStyle = ButtonStyle.primary
) -> list[Control]:
    if Action.REWIND not in board.actions and not about.offers_mistake:
        return []
    action = "rewind" if Action.REWIND in board.actions else "rewind-to-par"
    return [button(in_context("button", "Rewind"), click_id(action, board.id), style)]


def _last_turn_buttons(board: Board) -> list[Control]:
    if Action.REDO in board.actions:
        return [redo_button(board)]
    if board.elsewhere:
        return [button(in_context("button", "Elsewhere"), click_id("elsewhere", board.id))]
    return []


def _skip_button(board: Board) -> Control:
    return button(in_context("button", "Skip"), click_id("skip-level", board.id.game_id))


def _map_button(standing: Standing) -> Control:
    return button(in_context("button", "Map"), click_id("journey-map", standing.level.chapter))
