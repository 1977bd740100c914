"""Where every card lies, and the single moves that the rules allow from there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from bastion.engine.cards import KING, Card
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import CELLS, COLUMNS, Move, Place
from bastion.engine.phrases import Objection
from bastion.engine.rules import Variant

__all__ = ["Position", "Variant"]

# For a caller who names no game: the first that has so many cells.
_USUAL_GAME = {game.rules.cells: game for game in reversed(Variant)}
_PLACES = COLUMNS + CELLS


@dataclass(frozen=True, slots=True, init=False)
class Position:
    columns: tuple[tuple[Card, ...], ...]  # ten, each with its top card last
    cells: tuple[Card | None, ...]  # as many as the game has
    foundations: tuple[int, ...]  # the highest rank that is home, by suit
    variant: Variant

    def __init__(
        self,
        columns: tuple[tuple[Card, ...], ...],
        cells: tuple[Card | None, ...],
        foundations: tuple[int, ...] = (0, 0, 0, 0),
        variant: Variant | None = None,
    ) -> None:
        object.__setattr__(self, "columns", columns)
        object.__setattr__(self, "cells", cells)
        object.__setattr__(self, "foundations", foundations)
        object.__setattr__(self, "variant", variant or _USUAL_GAME.get(len(cells), Variant.BASTION))

    @staticmethod
    def parse(text: str, game: str | None = None) -> Position:
        """Read what `str(position)` prints: ten columns, then each cell, with "-" for an empty one.

        Cards that are not named are home.
        """
        piles = list(map(_read_pile, text.split()))
        columns, cells = piles[:10], piles[10:]
        variant = _USUAL_GAME.get(len(cells)) if game is None else Variant(game)
        if not variant or len(piles) != 10 + variant.rules.cells or any(len(cell) > 1 for cell in cells):
            raise ValueError("A position is ten columns, then each of its game's cells.")
        cards = [card for pile in piles for card in pile]
        foundations = [KING] * 4
        for card in cards:
            foundations[card.suit] -= 1
        if len(set(cards)) < len(cards) or any(card.rank <= foundations[card.suit] for card in cards):
            raise ValueError("A card is missing from the position, or is in it twice.")
        return Position(
            tuple(columns), tuple(cell[0] if cell else None for cell in cells), tuple(foundations), variant
        )

    def __str__(self) -> str:
        return " ".join([*map(_write_pile, self.columns), *[str(card or "-") for card in self.cells]])

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.cards_home == 52

    @property
    def is_stuck(self) -> bool:
        return not self.is_won and not any(self.all_destinations().values())

    @property
    def places(self) -> tuple[Place, ...]:
        """Return the columns and cells of this game."""
        return _PLACES[: 10 + len(self.cells)]

    @property
    def empty_columns(self) -> list[Place]:
        return [COLUMNS[at] for at, column in enumerate(self.columns) if not column]

    @property
    def empty_cells(self) -> list[Place]:
        return [CELLS[at] for at, card in enumerate(self.cells) if not card]

    def top(self, place: Place) -> Card | None:
        """Return the card that can be picked up from a column or a cell."""
        if place >= 10:
            return self.cells[place - 10]
        column = self.columns[place]
        return column[-1] if column else None

    def tops(self) -> Iterator[tuple[Place, Card]]:
        in_columns = [(COLUMNS[at], column[-1]) for at, column in enumerate(self.columns) if column]
        return iter(in_columns + [(CELLS[at], card) for at, card in enumerate(self.cells) if card])

    def foundation_tops(self) -> list[Card]:
        return [Card.of(rank, suit) for suit, rank in enumerate(self.foundations) if rank]

    def wanted_home(self) -> list[Card]:
        """List the next card that each foundation takes."""
        return [Card.of(rank + 1, suit) for suit, rank in enumerate(self.foundations) if rank < KING]

    def place_of(self, card: Card) -> Place:
        for at, column in enumerate(self.columns):
            if card in column:
                return COLUMNS[at]
        return CELLS[self.cells.index(card)] if card in self.cells else Place.HOME

    def fits_home(self, card: Card) -> bool:
        return self.foundations[card.suit] + 1 == card.rank

    def destinations(self, card: Card) -> list[Place]:
        """List everywhere that a top card may go, in the order that a tap prefers."""
        return self.all_destinations([card])[card]

    def all_destinations(self, cards: Iterable[Card] | None = None) -> dict[Card, list[Place]]:
        """Map each of these cards, or else every top card from the first column on, to its destinations."""
        tops: dict[int, Place] = {column[-1]: COLUMNS[at] for at, column in enumerate(self.columns) if column}
        empty_cells, empty_columns, found = self.empty_cells, self.empty_columns, {}
        for card in [card for _, card in self.tops()] if cards is None else cards:
            places = found[card] = [Place.HOME] if self.fits_home(card) else []
            for neighbour in (card + 1, card - 1):
                if neighbour in tops:
                    places.append(tops[neighbour])
            places += empty_columns if card in self.cells else empty_cells + empty_columns
        return found

    def legal_moves(self) -> list[Move]:
        """List every single move, with each empty place as a move of its own."""
        return [Move(card, place) for card, places in self.all_destinations().items() for place in places]

    def play(self, move: Move | str, *, take_back: bool = False) -> Position:
        """Move exactly one card. With `take_back`, a foundation's top card may go into an empty column."""
        if isinstance(move, str):
            move = Move.parse(move)
        if refusal := self.refusal(move, take_back=take_back):
            raise refusal
        return self.with_card_moved(move.card, move.to)

    def play_all(self, line: Iterable[Move | str], *, take_back: bool = False) -> Position:
        position = self
        for move in line:
            position = position.play(move, take_back=take_back)
        return position

    def refusal(self, move: Move, *, take_back: bool = False) -> IllegalMove | None:
        """Return the error that playing a move would raise, if any."""
        card, to = move
        origin = self.place_of(card)
        if origin is Place.HOME:
            if not take_back or move.goes_home:
                return IllegalMove(Objection.STAYS_HOME, card=card)
            if card not in self.foundation_tops() or to not in self.empty_columns:
                return IllegalMove(Objection.CANNOT_COME_BACK, card=card)
            return None
        if (cover := self.top(origin)) and cover != card:
            return IllegalMove(Objection.COVERED, card=card, cover=cover)
        if to is origin:
            if to.is_cell:
                return IllegalMove(Objection.ALREADY_IN_CELL, card=card, cell=to)
            return IllegalMove(Objection.ALREADY_IN_COLUMN, card=card, column=to)
        return self.refusal_to_land(card, to, from_cell=origin.is_cell)

    def refusal_to_land(self, card: Card, to: Place, *, from_cell: bool = False) -> IllegalMove | None:
        """Say why a place would not take a card, supposing that the card were free to move."""
        if to is Place.HOME:
            if self.fits_home(card):
                return None
            needed = Card.of(self.foundations[card.suit] + 1, card.suit)
            return IllegalMove(Objection.NOT_HOME_YET, card=card, needed=needed)
        if to not in self.places:
            return self.lack_of(to)
        target = self.top(to)
        if to.is_cell:
            if target:
                return IllegalMove(Objection.CELL_TAKEN, card=card, cell=to, target=target)
            return IllegalMove(Objection.CELL_TO_CELL, card=card) if from_cell else None
        if target is None or card.is_neighbour(target):
            return None
        why = Objection.SUITS_DIFFER if card.suit != target.suit else Objection.RANKS_APART
        return IllegalMove(why, card=card, target=target)

    def lack_of(self, cell: Place) -> IllegalMove:
        why = Objection.NO_SUCH_CELL if self.cells else Objection.NO_CELLS
        return IllegalMove(why, game=self.variant, cell=cell)

    def with_card_moved(self, card: Card, to: Place) -> Position:
        """Lift a top card and put it down, without asking the rules. Undo needs that."""
        columns, cells, foundations = list(self.columns), list(self.cells), list(self.foundations)
        origin = self.place_of(card)
        if origin is Place.HOME:
            foundations[card.suit] -= 1
        elif origin.is_cell:
            cells[origin - 10] = None
        else:
            columns[origin] = columns[origin][:-1]
        if to is Place.HOME:
            foundations[card.suit] += 1
        elif to.is_cell:
            cells[to - 10] = card
        else:
            columns[to] += (card,)
        return Position(tuple(columns), tuple(cells), tuple(foundations), self.variant)


# Cached because a turn leaves most columns as they were.
@lru_cache(maxsize=4096)
def _read_pile(word: str) -> tuple[Card, ...]:
    return () if word == "-" else tuple(Card.parse(word[at : at + 2]) for at in range(0, len(word), 2))


@lru_cache(maxsize=4096)
def _write_pile(pile: tuple[Card, ...]) -> str:
    return "".join(map(str, pile)) or "-"
