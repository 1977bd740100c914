"""Where every card lies, and the single moves that the rules allow from there."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from bastion.engine.cards import KING, Card, Suit
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import CELLS, COLUMNS, Move, Place


class Variant(StrEnum):
    BASTION = "bastion"
    FORTRESS = "fortress"


@dataclass(frozen=True, slots=True)
class Position:
    columns: tuple[tuple[Card, ...], ...]  # ten, each with its top card last
    cells: tuple[Card | None, ...]  # two in Bastion, none in Fortress
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # the highest rank that is home, by suit

    @staticmethod
    def parse(text: str) -> Position:
        """Read what `str(position)` prints: ten columns, then each cell, with "-" for an empty one.

        Cards that are not named are home.
        """
        piles = [_read_pile(word) for word in text.split()]
        columns, cells = piles[:10], piles[10:]
        if len(piles) not in (10, 12) or any(len(cell) > 1 for cell in cells):
            raise ValueError("A position is ten columns, then two cells or none.")
        cards = [card for pile in piles for card in pile]
        foundations = [KING] * 4
        for card in cards:
            foundations[card.suit] -= 1
        if len(set(cards)) < len(cards) or any(card.rank <= foundations[card.suit] for card in cards):
            raise ValueError("A card is missing from the position, or is in it twice.")
        return Position(
            tuple(columns), tuple(cell[0] if cell else None for cell in cells), tuple(foundations)
        )

    def __str__(self) -> str:
        return " ".join(map(_write_pile, self.columns + tuple((c,) if c else () for c in self.cells)))

    @property
    def variant(self) -> Variant:
        return Variant.BASTION if self.cells else Variant.FORTRESS

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return self.cards_home == 52

    @property
    def is_stuck(self) -> bool:
        return not self.is_won and not any(self.destinations(card) for _, card in self.tops())

    @property
    def places(self) -> tuple[Place, ...]:
        """The columns and cells of this game."""
        return COLUMNS + CELLS if self.cells else COLUMNS

    @property
    def empty_columns(self) -> list[Place]:
        return [place for place, column in zip(COLUMNS, self.columns, strict=True) if not column]

    @property
    def empty_cells(self) -> list[Place]:
        return [place for place, card in zip(CELLS, self.cells, strict=False) if not card]

    def top(self, place: Place) -> Card | None:
        """The card that can be picked up from a column or a cell."""
        if place >= 10:
            return self.cells[place - 10]
        column = self.columns[place]
        return column[-1] if column else None

    def tops(self) -> Iterator[tuple[Place, Card]]:
        for place in self.places:
            if card := self.top(place):
                yield place, card

    def foundation_tops(self) -> list[Card]:
        return [Card.of(rank, suit) for suit, rank in zip(Suit, self.foundations, strict=True) if rank]

    def place_of(self, card: Card) -> Place:
        for place, column in zip(COLUMNS, self.columns, strict=True):
            if card in column:
                return place
        return CELLS[self.cells.index(card)] if card in self.cells else Place.HOME

    def fits_home(self, card: Card) -> bool:
        return self.foundations[card.suit] + 1 == card.rank

    def destinations(self, card: Card) -> list[Place]:
        """Everywhere that a top card may go, in the order that a tap prefers."""
        places = [Place.HOME] if self.fits_home(card) else []
        tops = [column[-1] if column else 0 for column in self.columns]
        for neighbour in (card + 1, card - 1):
            if neighbour and neighbour in tops:
                places.append(COLUMNS[tops.index(neighbour)])
        if None in self.cells and card not in self.cells:
            places += self.empty_cells
        return places + self.empty_columns if 0 in tops else places

    def legal_moves(self) -> list[Move]:
        """Every single move, with each empty place listed."""
        return [Move(card, place) for _, card in self.tops() for place in self.destinations(card)]

    def play(self, move: Move | str, *, take_back: bool = False) -> Position:
        """Move exactly one card. With `take_back`, a foundation's top card may go into an empty column."""
        if isinstance(move, str):
            move = Move.parse(move)
        if reason := self.objection(move, take_back=take_back):
            raise IllegalMove(reason)
        return self.with_card_moved(move.card, move.to)

    def play_all(self, line: Iterable[Move | str], *, take_back: bool = False) -> Position:
        position = self
        for move in line:
            position = position.play(move, take_back=take_back)
        return position

    def objection(self, move: Move, *, take_back: bool = False) -> str | None:
        """Why the rules forbid a move, or None if they allow it."""
        card, to = move
        origin = self.place_of(card)
        if origin is Place.HOME:
            if not take_back or move.goes_home:
                return f"{card.label} is already home, and stays there."
            if card not in self.foundation_tops() or to not in self.empty_columns:
                return f"{card.label} can come back only from the top of its pile, into an empty column."
            return None
        if (cover := self.top(origin)) and cover != card:
            return f"{card.label} is under {cover.label}: only a column's top card moves."
        if to is origin:
            return f"{card.label} is already in {to.label}."
        return self.objection_to_landing(card, to, from_cell=origin.is_cell)

    def objection_to_landing(self, card: Card, to: Place, *, from_cell: bool = False) -> str | None:
        """Why a place would not take a card, supposing that the card were free to move."""
        if to is Place.HOME:
            if self.fits_home(card):
                return None
            needed = Card.of(self.foundations[card.suit] + 1, card.suit)
            return f"{card.label} can't go home yet: {needed.label} goes first."
        if to not in self.places:
            return "Fortress has no cells."
        target = self.top(to)
        if to.is_cell:
            if target:
                return f"{card.label} can't go in {to.label}: {target.label} is there."
            return f"{card.label} can't go from cell to cell." if from_cell else None
        if target is None or card.is_neighbour(target):
            return None
        reason = "suits differ" if card.suit != target.suit else "it must be one rank higher or lower"
        return f"{card.label} can't go on {target.label}: {reason}."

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
        return Position(tuple(columns), tuple(cells), tuple(foundations))


# Cached because a turn leaves most columns as they were.
@lru_cache(maxsize=4096)
def _read_pile(word: str) -> tuple[Card, ...]:
    return () if word == "-" else tuple(Card.parse(word[at : at + 2]) for at in range(0, len(word), 2))


@lru_cache(maxsize=4096)
def _write_pile(pile: tuple[Card, ...]) -> str:
    return "".join(map(str, pile)) or "-"
