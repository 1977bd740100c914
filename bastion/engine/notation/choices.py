"""The moves on offer in a position, each as the request that would play it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.notation.requests import Request
from bastion.engine.position import Position
from bastion.engine.runs import RunMove, run_moves


class Choice(NamedTuple):
    text: str  # English notation that plays it
    request: Request
    singles: tuple[Move, ...]
    takes_back: bool = False


def single(position: Position, move: Move, *, takes_back: bool = False) -> Choice:
    return _single_onto(position.top(move.to) if move.to.is_column else None, move, takes_back)


def requests_of_turn(position: Position, turn: Sequence[Move]) -> list[Request]:
    """Return what the player did in a turn, leaving out the cards that then went home."""
    singles = tuple(move for move in turn if not move.goes_home)
    if len(singles) < 2:
        return [single(position, turn[0]).request]
    for run in run_moves(position):
        if run.singles == singles:
            return [_run(position, run).request]
    return [Request(*move) for move in singles]


def taps(position: Position) -> list[Choice]:
    """Return the move that each card makes when tapped."""
    moves = [Move(card, places[0]) for card, places in position.all_destinations().items() if places]
    return [single(position, move) for move in moves]


def other_moves(position: Position, *, take_back: bool = False) -> list[Choice]:
    """Return every move that a tap would not make: single moves, then runs.

    One empty cell and one empty column stand for all.
    """
    empty_columns = position.empty_columns
    same_again = {*empty_columns[1:], *position.empty_cells[1:]}
    moves = [
        Move(card, to)
        for card, places in position.all_destinations().items()
        for to in places[1:]
        if to not in same_again
    ]
    moves.sort(key=lambda move: (move.to in empty_columns, move.to.is_cell))
    choices = [single(position, move) for move in moves]
    if take_back and empty_columns:
        for card in position.foundation_tops():
            choices.append(single(position, Move(card, empty_columns[0]), takes_back=True))
    return choices + [_run(position, run) for run in run_moves(position)]


def _run(position: Position, run: RunMove) -> Choice:
    return _run_onto(position.top(run.to), run)


# Cached because a turn leaves most choices as they were.
@lru_cache(maxsize=1024)
def _single_onto(target: Card | None, move: Move, takes_back: bool) -> Choice:
    return Choice(str(move), Request(move.card, target or move.to), (move,), takes_back)


@lru_cache(maxsize=1024)
def _run_onto(target: Card | None, run: RunMove) -> Choice:
    base, top = run.cards[0], run.cards[-1]
    text = f"{base}>{run.to}" + (" in order" if run.in_order else "")
    return Choice(text, Request(base, target or run.to, run.in_order, top), run.singles)
