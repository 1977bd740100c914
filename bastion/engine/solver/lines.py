"""From the search's steps back to the moves that a player makes."""

from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.cards import DECK, Card
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position
from bastion.engine.solver.layouts import Layout, SearchStep
from bastion.engine.solver.piles import Pile

_PLACES = tuple(Place)
_CARDS = {int(card): card for card in DECK}


class Finding(NamedTuple):
    """One search came back with this."""

    line: list[Move] | None  # counted moves only
    is_complete: bool  # nothing was left out on the way, so there is no better answer
    positions: int


def counted_moves(layout: Layout) -> list[Move]:
    """Return the moves that led to a layout, without those that went home."""
    moves = []
    while step := layout[3]:
        moves.append(move_of(step))
        layout = step[1]
    return moves[::-1]


def move_of(step: SearchStep) -> Move:
    _, layout, origin, target = step
    return Move(_CARDS[layout[1][origin].top], _PLACES[target])


def position_of(layout: Layout) -> Position:
    """Turn a layout into a position of Bastion, the one game that has puzzles."""
    _, piles, wanted, _ = layout
    columns = tuple(map(_cards_in, piles[:10]))
    foundations = tuple((wanted >> 16 * suit & 0xFFFF).bit_length() - 2 for suit in range(4))
    return Position(columns, tuple(_CARDS.get(cell.top) for cell in piles[10:]), foundations)


def with_moves_home(position: Position, counted: list[Move]) -> tuple[Move, ...]:
    """Return the whole line: each card goes home as soon as it can, in the order of auto-collect."""
    position, line = collect(position)
    for move in counted:
        position, home = collect(position.with_card_moved(*move))
        line += move, *home
    return tuple(line)


def _cards_in(pile: Pile) -> tuple[Card, ...]:
    return (*_cards_in(pile.under), _CARDS[pile.top]) if pile.top else ()
