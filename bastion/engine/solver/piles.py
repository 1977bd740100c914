"""Columns and cells as the search holds them: each distinct pile is built and judged only once."""

from __future__ import annotations

from collections.abc import Callable

from bastion.engine.cards import DECK

# What a pile shows when it has no card to build on. No card is a neighbour of these.
EMPTY_COLUMN, EMPTY_CELL, FULL_CELL = -1, -2, -3

# A position's signature is the sum of its piles' signatures, so a move updates it with two additions.
# The low bits are a tally of whatever the search wants to know about the cards. The rest is a base-6
# number, one digit a card, that says what the card lies on. No move puts a card on a stranger, so within
# one search that digit names the card beneath: equal signatures mean equal positions, whatever the order
# of the columns and cells.
TALLY_BITS = 98
TALLY_MASK = (1 << TALLY_BITS) - 1
_HOME, _IN_CELL, _AT_BOTTOM, _ON_HIGHER, _ON_LOWER, _ON_STRANGER = range(6)
_DIGIT = {int(card): 6**index << TALLY_BITS for index, card in enumerate(DECK)}

# What a pile's top card adds to the tally. It is never negative, and depends on that pile alone.
Judge = Callable[["Pile"], int]


class Pile:
    """A top card on a shorter pile, shared by every position that has it."""

    __slots__ = ("bit", "cards", "face", "grown", "in_cell", "judge", "signature", "top", "under")

    top: int  # 0 when empty
    bit: int  # the top card, as a set of one
    cards: int  # the set of all its cards: bit n is card n
    face: int  # what another card would land on
    in_cell: bool
    under: Pile
    signature: int
    grown: dict[int, Pile]
    judge: Judge

    @staticmethod
    def empty(face: int, judge: Judge) -> Pile:
        pile = Pile()
        pile.top = pile.bit = pile.cards = pile.signature = 0
        pile.face, pile.in_cell = face, face == EMPTY_CELL
        pile.under, pile.grown, pile.judge = pile, {}, judge
        return pile

    def with_card(self, card: int) -> Pile:
        if card in self.grown:
            return self.grown[card]
        pile = self.grown[card] = Pile()
        pile.top, pile.bit, pile.cards = card, 1 << card, self.cards | 1 << card
        pile.face, pile.in_cell = FULL_CELL if self.in_cell else card, self.in_cell
        pile.under, pile.grown, pile.judge = self, {}, self.judge
        pile.signature = self.signature + self._footing(card) * _DIGIT[card] + self.judge(pile)
        return pile

    def _footing(self, card: int) -> int:
        if not self.top:
            return _IN_CELL if self.in_cell else _AT_BOTTOM
        return _ON_HIGHER if self.top == card + 1 else _ON_LOWER if self.top == card - 1 else _ON_STRANGER
