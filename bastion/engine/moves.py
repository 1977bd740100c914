"""Places on the board, and the move of one card to one of them."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.errors import InvalidMove
from bastion.engine.phrases import Notation, Objection, Translate

_PLACE_TEXTS = ("1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "a", "b", "home")


class Place(IntEnum):
    """A column, a cell or home. A column's value is its index in `Position.columns`."""

    COLUMN_1, COLUMN_2, COLUMN_3, COLUMN_4, COLUMN_5 = range(5)
    COLUMN_6, COLUMN_7, COLUMN_8, COLUMN_9, COLUMN_10 = range(5, 10)
    CELL_A, CELL_B, HOME = range(10, 13)

    @staticmethod
    def parse(text: str) -> Place:
        if text not in _PLACE_TEXTS:
            raise ValueError(f"{text!r} is not a place.")
        return Place(_PLACE_TEXTS.index(text))

    @property
    def is_column(self) -> bool:
        return self in COLUMNS

    @property
    def is_cell(self) -> bool:
        return self in CELLS

    @property
    def label(self) -> str:
        """Name the place as players say it: column 3, cell a, home."""
        return self.named()

    def named(self, translate: Translate = str) -> str:
        phrase = Notation.COLUMN if self.is_column else Notation.CELL if self.is_cell else Notation.HOME
        return translate(phrase).format(column=self, cell=self)

    def __str__(self) -> str:
        return _PLACE_TEXTS[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


COLUMNS = tuple(Place)[:10]
CELLS = (Place.CELL_A, Place.CELL_B)


class Move(NamedTuple):
    card: Card
    to: Place

    @staticmethod
    @lru_cache(maxsize=1024)  # there are 676 moves
    def parse(text: str) -> Move:
        """Read what `str(move)` prints, such as 8C>10."""
        card, _, place = text.strip().partition(">")
        try:
            return Move(Card.parse(card.upper()), Place.parse(place.lower()))
        except ValueError:
            raise InvalidMove(Objection.NOT_NOTATION, text=repr(text)) from None

    @property
    def goes_home(self) -> bool:
        return self.to is Place.HOME

    def __str__(self) -> str:
        return f"{self.card}>{self.to}"


def count_moves(line: Iterable[Move]) -> int:
    """Return the score of a line, in which going home is free."""
    return sum(not move.goes_home for move in line)


def write_line(line: Iterable[Move]) -> str:
    return " ".join(map(str, line))


def read_line(text: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, text.split()))
