"""The buttons that a puzzle has in place of a game's. Only right moves stay, so there is nothing to undo."""

from activity.scenes.parts import Json, action, button
from bastion.core.views import Action, Board
from bastion.features.puzzles.views import AboutMini
from bastion.features.races.views import AboutRace
from bastion.words import in_context


def puzzle_tools(board: Board) -> list[Json]:
    if Action.STOP in board.actions:
        return [button(in_context("button", "Stop racing"), action("stop"), icon="close")]
    may_ask = Action.HINT in board.actions
    return [
        button(in_context("button", "Hint"), action("hint"), enabled=may_ask, icon="hint", key="i"),
        button(in_context("button", "Full game"), action("leave"), icon="new"),
    ]


def after_the_puzzle(board: Board) -> list[Json]:
    if isinstance(board.about, AboutRace):
        return [button(in_context("button", "Race alone"), action("race"), style="primary")]
    if isinstance(board.about, AboutMini):
        return [
            button(in_context("button", "Full deal"), action("daily", text=str(board.about.day))),
            button(in_context("button", "More puzzles"), action("puzzle"), style="primary"),
        ]
    return [button(in_context("button", "Next puzzle"), action("puzzle"), style="primary")]
