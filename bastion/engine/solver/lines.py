"""From the search's steps back to the moves that a player makes."""

from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position
from bastion.engine.solver.layouts import Layout

_PLACES = tuple(Place)


class Finding(NamedTuple):
    """What one search came back with."""

    line: list[Move] | None  # counted moves only
    is_complete: bool  # nothing was left out on the way, so there is no better answer
    positions: int


def counted_moves(layout: Layout) -> list[Move]:
    """The moves that led to a layout, without those that went home."""
    moves = []
    while step := layout[3]:
        _, layout, origin, target = step
        card = layout[1][origin].top
        moves.append(Move(Card.of(card & 15, card >> 4), _PLACES[target]))
    return moves[::-1]


def with_moves_home(position: Position, counted: list[Move]) -> tuple[Move, ...]:
    """The whole line: each card goes home as soon as it can, in the order that auto-collect sends it."""
    position, line = collect(position)
    for move in counted:
        position, home = collect(position.with_card_moved(*move))
        line += move, *home
    return tuple(line)
