"""The kinds of word that a typed move is made of."""

from dataclasses import dataclass
from enum import Enum, auto

from bastion.engine.cards import Card, Suit
from bastion.engine.moves import COLUMNS, Place


class Sign(Enum):
    TO = auto()
    ON = auto()  # "to", where a number that follows may be a rank
    DASH = auto()  # "to", unless it stands between moves
    FROM = auto()
    BREAK = auto()
    AND = auto()  # a break, though both cards may be meant for one place
    ELLIPSIS = auto()  # a break, unless it spans a run
    RUN = auto()
    IN_ORDER = auto()
    REVERSED = auto()
    ANY_CELL = auto()
    ANY_EMPTY = auto()
    A = auto()  # the cell, or a word of the player's language
    # Verbs. Each says where a card goes if nothing else does.
    MOVE = auto()
    PARK = auto()
    COLLECT = auto()


@dataclass(frozen=True, slots=True)
class Number:
    """A number with no noun: a column, a rank or a cell, as the words around it decide."""

    value: int
    is_named: bool = False  # "the 7" or "seven", as one would say of a card

    @property
    def column(self) -> Place:
        return COLUMNS[self.value - 1]

    def column_or_rank(self) -> "Place | Vague":
        if self.value == 1:
            return self.column
        return Vague(str(self.value), (*cards_of_rank(self.value), self.column), self)


@dataclass(frozen=True, slots=True)
class Vague:
    """A word with several meanings, such as "the king". The position decides between them."""

    label: str
    meanings: tuple[Card | Place | Sign, ...]
    number: Number | None = None
    always_asks: bool = False

    def __str__(self) -> str:
        return self.label


Word = Card | Place | Sign | Number | Vague


def cards_of_rank(rank: int) -> tuple[Card, ...]:
    return tuple(Card.of(rank, suit) for suit in Suit)
