"""The buttons that a puzzle has in place of a game's."""

from discord import ButtonStyle

from bastion.core.views import Action, Board
from bastion.features.puzzles.views import AboutMini, AboutPuzzle
from bastion.features.races.views import AboutRace
from bastion.words import in_context
from cogs.kit.clicks import click_id
from cogs.kit.screen import Control, button


def way_out(board: Board) -> Control:
    if Action.STOP in board.actions:
        return button(in_context("button", "Stop racing"), click_id("race-stop", board.id))
    return button(in_context("button", "Full game"), "resume")


def after_the_puzzle(board: Board, about: AboutPuzzle | AboutMini | AboutRace) -> list[list[Control]]:
    if isinstance(about, AboutRace):
        return [
            [button(in_context("button", "Rematch"), click_id("rematch", about.race_id), ButtonStyle.primary)]
        ]
    if isinstance(about, AboutPuzzle):
        return [[button(in_context("button", "Next puzzle"), "puzzle", ButtonStyle.primary), way_out(board)]]
    first = [button(in_context("button", "Share"), click_id("share", board.id.game_id), ButtonStyle.success)]
    if about.is_ranked:
        first.append(button(in_context("button", "Leaderboard"), "leaderboard:today:mini"))
    more = button(in_context("button", "More puzzles"), "puzzle", ButtonStyle.primary)
    return [first, [more, button(in_context("button", "Full deal"), click_id("daily", about.day))]]
