"""Run moves: shortcuts that expand into legal single moves."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import Move, Place
from bastion.engine.phrases import Objection
from bastion.engine.position import Position


class RunMove(NamedTuple):
    cards: tuple[Card, ...]  # as they lie now, top card last
    to: Place
    in_order: bool
    singles: tuple[Move, ...]


def top_run(column: tuple[Card, ...]) -> tuple[Card, ...]:
    """Return the unbroken chain of neighbours that ends at a column's top card."""
    start = len(column) - 1
    while start > 0 and column[start].is_neighbour(column[start - 1]):
        start -= 1
    return column[start:]


def run_moves(position: Position) -> Iterator[RunMove]:
    """Yield every run move, each column's longest first, with the first empty column standing for all."""
    free = _FreePlaces(position)
    empty = free.columns[:1]
    for column in position.columns:
        if len(column) < 2 or not column[-1].is_neighbour(column[-2]):
            continue
        run = top_run(column)
        for start in range(len(run) - 1):
            cards = run[start:]
            for to in free.beside(cards[-1]) + empty:
                yield _reversed(cards, to)
            # Any other card of the run has both its neighbours in the run.
            for to in (free.beside(cards[0], run[-1]) if not start else []) + empty:
                if (cards != column or to not in empty) and (kept := free.in_order(cards, to)):
                    yield kept


def move_run(position: Position, base: Card, to: Place, *, in_order: bool | None = None) -> RunMove:
    """Move a card with all that lies on it: in order, reversed, or else by the fewest single moves."""
    origin = position.place_of(base)
    column = position.columns[origin]
    cards = column[column.index(base) :]
    if base not in top_run(column) or not to.is_column:
        raise IllegalMove(Objection.COVERED, card=base, cover=cards[-1])
    if to is origin:
        raise IllegalMove(Objection.ALREADY_IN_COLUMN, card=base, column=to)
    target = position.top(to)
    if in_order is None:
        in_order = target is not None and not target.is_neighbour(cards[-1])
    if refusal := position.refusal_to_land(base if in_order else cards[-1], to):
        raise refusal
    if not in_order:
        return _reversed(cards, to)
    if target is None and cards == column:
        raise IllegalMove(Objection.RUN_HAS_A_COLUMN, card=base)
    if kept := _FreePlaces(position).in_order(cards, to):
        return kept
    raise IllegalMove(Objection.NO_ROOM_FOR_RUN, cards=len(cards))


class _FreePlaces:
    def __init__(self, position: Position) -> None:
        self.cells, self.columns = position.empty_cells, position.empty_columns
        self._tops: dict[int, Place] = {card: place for place, card in position.tops() if place.is_column}

    def beside(self, card: Card, but_not: Card | None = None) -> list[Place]:
        """List the columns whose top card is a neighbour of the card at one end of a run."""
        return [self._tops[each] for each in (card + 1, card - 1) if each in self._tops and each != but_not]

    def in_order(self, cards: tuple[Card, ...], to: Place) -> RunMove | None:
        if len(self.cells) >= len(cards) - 1:
            return _parked(cards, to, tuple(self.cells))
        # Cards build both ways, so one column can hold a run: an empty one, or the top card's neighbour.
        spare = [place for place in self.columns if place is not to] or self.beside(cards[-1])
        return _parked(cards, to, (spare[0],) * (len(cards) - 1)) if spare else None


# Cached because a turn leaves most runs as they were.
@lru_cache(maxsize=512)
def _reversed(cards: tuple[Card, ...], to: Place) -> RunMove:
    return RunMove(cards, to, False, tuple(Move(card, to) for card in reversed(cards)))


@lru_cache(maxsize=512)
def _parked(cards: tuple[Card, ...], to: Place, parking: tuple[Place, ...]) -> RunMove:
    """Park the cards above the base, move the base, and bring them back. Nothing can be shorter."""
    return RunMove(cards, to, True, (*map(Move, cards[:0:-1], parking), *(Move(card, to) for card in cards)))
