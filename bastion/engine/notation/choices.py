"""The moves on offer in a position, in words that can be typed back."""

from collections.abc import Sequence
from typing import NamedTuple

from bastion.engine.moves import Move
from bastion.engine.notation.reading import Request
from bastion.engine.position import Position
from bastion.engine.runs import RunMove, run_moves


class Choice(NamedTuple):
    text: str  # plays the move when typed
    label: str
    detail: str | None = None


def in_words(position: Position, move: Move) -> str:
    """Such as "9♣ on 10♣", "2♥ to cell a" or "A♣ home"."""
    target = position.top(move.to) if move.to.is_column else None
    return str(Request(move.card, target or move.to))


def turn_in_words(position: Position, turn: Sequence[Move]) -> str:
    """What the player did in a turn, leaving out the cards that then went home."""
    singles = [move for move in turn if not move.goes_home]
    if len(singles) > 1:
        return f"the run under {singles[0].card.label} to {singles[-1].to.label}"
    return in_words(position, turn[0])


def taps(position: Position) -> list[Choice]:
    """The move that each card makes when tapped."""
    moves = [Move(card, to) for _, card in position.tops() for to in position.destinations(card)[:1]]
    return [_single(position, move) for move in moves]


def other_moves(position: Position, *, take_back: bool = False) -> list[Choice]:
    """Every move that a tap would not make, with one empty cell and one empty column standing for all."""
    empty_columns = position.empty_columns
    same_again = {*empty_columns[1:], *position.empty_cells[1:]}
    moves = [
        Move(card, to)
        for _, card in position.tops()
        for to in position.destinations(card)[1:]
        if to not in same_again
    ]
    moves.sort(key=lambda move: (move.to in empty_columns, move.to.is_cell))
    choices = [_run(position, run) for run in run_moves(position)]
    choices += [_single(position, move) for move in moves]
    if take_back and empty_columns:
        for card in position.foundation_tops():
            move = Move(card, empty_columns[0])
            choices.append(Choice(str(move), in_words(position, move), "Takes it back from home"))
    return choices


def _single(position: Position, move: Move) -> Choice:
    return Choice(str(move), in_words(position, move))


def _run(position: Position, run: RunMove) -> Choice:
    base, top = run.cards[0], run.cards[-1]
    target = position.top(run.to)
    where = f"on {target.label}" if target else f"to {run.to}"
    return Choice(
        f"{base}>{run.to}" + (" in order" if run.in_order else ""),
        f"{base.label}…{top.label} {where}, {'in order' if run.in_order else 'reversed'}",
        f"{len(run.singles)} moves",
    )
