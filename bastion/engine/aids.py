"""What the game does for the player: where a tap goes, and the cards that go home by themselves."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from bastion.engine.cards import Card
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import Move, Place
from bastion.engine.phrases import Objection
from bastion.engine.position import Position


@dataclass(frozen=True, slots=True)
class Aids:
    auto_collect: bool = True
    auto_complete: bool = True
    take_back: bool = False  # turns auto-collect off, which would send the card straight home again

    @property
    def collects(self) -> bool:
        return self.auto_collect and not self.take_back

    def follow_up(self, position: Position) -> tuple[Position, list[Move]]:
        """Return the position once the aids have acted, and the moves that they made."""
        if self.collects or (self.auto_complete and _all_descend(position)):
            return collect(position)
        return position, []


def collect(position: Position) -> tuple[Position, list[Move]]:
    """Send home every card that can go, lowest first."""
    moves = []
    while ready := [card for _, card in position.tops() if position.fits_home(card)]:
        card = min(ready, key=lambda card: card.rank)
        moves.append(Move(card, Place.HOME))
        position = position.with_card_moved(card, Place.HOME)
    return position, moves


def with_collecting(position: Position, line: Iterable[Move]) -> list[Move]:
    """Return the same line with each card going home as soon as it can, which never adds a move."""
    position, moves = collect(position)
    for move in line:
        if position.place_of(move.card) not in (Place.HOME, move.to):
            position, collected = collect(position.play(move))
            moves += [move, *collected]
    return moves


def tap(position: Position, card: Card) -> Move:
    """Return the move that tapping a card makes."""
    origin = position.place_of(card)
    if origin is Place.HOME:
        raise IllegalMove(Objection.STAYS_HOME, card=card)
    if (cover := position.top(origin)) != card:
        raise IllegalMove(Objection.COVERED, card=card, cover=cover)
    if places := position.destinations(card):
        return Move(card, places[0])
    raise IllegalMove(Objection.NOWHERE_TO_GO, card=card)


def _all_descend(position: Position) -> bool:
    return all(under.rank >= over.rank for column in position.columns for under, over in pairwise(column))
