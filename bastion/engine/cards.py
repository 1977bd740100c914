"""The 52 cards."""

from __future__ import annotations

from enum import IntEnum

from bastion.engine.phrases import Spoken, Translate

ACE, KING = 1, 13
RANK_LETTERS = "A23456789TJQK"
_NAMED_RANKS = {ACE: Spoken.ACE, 11: Spoken.JACK, 12: Spoken.QUEEN, KING: Spoken.KING}


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]


class Card(int):
    """A card, as suit × 16 + rank, so neighbours differ by one, and King and Ace never do."""

    rank: int
    suit: Suit
    rank_label: str
    label: str  # what players see: 10♥
    spoken: str  # what a screen reader says: 10 of hearts
    _text: str

    def __new__(cls, value: int) -> Card:
        card = super().__new__(cls, value)
        card.suit, card.rank = Suit(value >> 4), value & 15
        if not ACE <= card.rank <= KING:
            raise ValueError(f"{value} is not a card.")
        letter = RANK_LETTERS[card.rank - 1]
        card.rank_label = "10" if letter == "T" else letter
        card.label = card.rank_label + card.suit.symbol
        card.spoken = card.said(str)
        card._text = letter + card.suit.name[0]
        return card

    @staticmethod
    def of(rank: int, suit: int) -> Card:
        return _BY_RANK_AND_SUIT[rank, suit]

    @staticmethod
    def parse(text: str) -> Card:
        """Read what `str(card)` prints, such as TH."""
        try:
            return _BY_TEXT[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a card.") from None

    def said(self, translate: Translate) -> str:
        rank = translate(_NAMED_RANKS[self.rank]) if self.rank in _NAMED_RANKS else self.rank_label
        return translate(Spoken[self.suit.name]).format(rank=rank)

    def is_neighbour(self, other: Card) -> bool:
        return abs(self - other) == 1

    def __reduce__(self) -> tuple[object, ...]:
        return Card.of, (self.rank, int(self.suit))

    def __repr__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)


# In the order that the Microsoft shuffle starts from.
DECK = tuple(Card(suit * 16 + rank) for rank in range(ACE, KING + 1) for suit in Suit)
_BY_TEXT = {str(card): card for card in DECK}
_BY_RANK_AND_SUIT = {(card.rank, int(card.suit)): card for card in DECK}
