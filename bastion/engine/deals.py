"""Numbered deals: the Microsoft FreeCell shuffle, dealt row by row."""

from bastion.engine.cards import DECK, Card
from bastion.engine.position import Position
from bastion.engine.rules import Variant

LAST_DEAL = 2**31 - 1


def deal(number: int, game: str = Variant.BASTION) -> Position:
    """Deal 1 to 2,147,483,647 of a game such as "fortress", before any card has gone home."""
    if isinstance(number, bool) or not isinstance(number, int) or not 1 <= number <= LAST_DEAL:
        raise ValueError(f"A deal is a whole number from 1 to {LAST_DEAL:,}.")
    variant, cards = Variant(game), _shuffled(number)
    in_columns = len(cards) - variant.rules.dealt_to_cells
    columns = tuple(cards[first:in_columns:10] for first in range(10))
    empty_cells = (None,) * (variant.rules.cells - variant.rules.dealt_to_cells)
    return Position(columns, cards[in_columns:] + empty_cells, variant=variant)


def _shuffled(seed: int) -> tuple[Card, ...]:
    deck, dealt = list(DECK), []
    while deck:
        seed = (seed * 214013 + 2531011) & 0x7FFFFFFF
        at = (seed >> 16) % len(deck)
        dealt.append(deck[at])
        deck[at] = deck[-1]
        deck.pop()
    return tuple(dealt)
