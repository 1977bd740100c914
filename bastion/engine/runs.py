"""Run moves: shortcuts that expand into legal single moves."""

from collections.abc import Iterator
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import COLUMNS, Move, Place
from bastion.engine.phrases import Objection
from bastion.engine.position import Position


class RunMove(NamedTuple):
    cards: tuple[Card, ...]  # as they lie now, top card last
    to: Place
    in_order: bool
    singles: tuple[Move, ...]


def top_run(column: tuple[Card, ...]) -> tuple[Card, ...]:
    """The unbroken chain of neighbours that ends at a column's top card."""
    start = len(column) - 1
    while start > 0 and column[start].is_neighbour(column[start - 1]):
        start -= 1
    return column[start:]


def run_moves(position: Position) -> Iterator[RunMove]:
    """Every run move, each column's longest first, with the first empty column standing for all."""
    for column in position.columns:
        run = top_run(column)
        if len(run) < 2:
            continue
        tops = [(to, top) for to in COLUMNS if (top := position.top(to)) and top not in run]
        empty = position.empty_columns[:1]
        for start in range(len(run) - 1):
            cards = run[start:]
            for to in [to for to, top in tops if top.is_neighbour(cards[-1])] + empty:
                yield _reversed(cards, to)
            for to in [to for to, top in tops if top.is_neighbour(cards[0])] + empty:
                if (cards != column or to not in empty) and (kept := _in_order(position, cards, to)):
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
    if kept := _in_order(position, cards, to):
        return kept
    raise IllegalMove(Objection.NO_ROOM_FOR_RUN, cards=len(cards))


def _reversed(cards: tuple[Card, ...], to: Place) -> RunMove:
    return RunMove(cards, to, False, tuple(Move(card, to) for card in reversed(cards)))


def _in_order(position: Position, cards: tuple[Card, ...], to: Place) -> RunMove | None:
    """Park the cards above the base, move the base, and bring them back. Nothing can be shorter."""
    above = cards[:0:-1]
    # Cards build both ways, so one column can hold a whole run: an empty one, or the top card's neighbour.
    spare = [place for place in position.empty_columns if place is not to]
    spare += [place for place in position.destinations(above[0]) if place.is_column and position.top(place)]
    if len(position.empty_cells) >= len(above):
        parking = position.empty_cells
    elif spare:
        parking = spare[:1] * len(above)
    else:
        return None
    singles = [*map(Move, above, parking), *(Move(card, to) for card in cards)]
    return RunMove(cards, to, True, tuple(singles))
