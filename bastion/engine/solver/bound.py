"""A number of moves that no winning line can beat.

Even with endless cells, two kinds of card must move before they go home:

- A *blocker* lies above a lower card of its own suit.
- A *deadlock* is a ring of cards that each wait for the next. 9♥ on 2♠ and 8♠ on 3♥ is one: 9♥ needs 3♥
  home first, which is under 8♠, which needs 2♠, which is under 9♥. One card of each ring must move.

The bound is the blockers, plus the fewest other cards that break every ring.
"""

from collections.abc import Iterable, Iterator

from bastion.engine.position import Position


def is_blocker(card: int, beneath: int) -> bool:
    """Sets of cards are bits here: bit n is card n."""
    return beneath & ((1 << card) - (1 << (card & ~15))) != 0


class Deadlocks:
    """The rings of blocked cards in a search's first position. Each lasts until one of its cards moves."""

    def __init__(self, position: Position) -> None:
        # Blockers are left out: they are counted already, and their moves break any ring that they are in.
        beneath = {card: under for card, under in _cards_beneath(position) if not is_blocker(card, under)}
        waits_for = {
            card: [other for other, under in beneath.items() if is_blocker(card, under)] for card in beneath
        }
        rings = _smallest(ring for card in beneath for ring in _rings([card], waits_for))
        # Sets of rings are bits too. Moving a card, itself a set of one, spares the rings that it is not in.
        self._all = (1 << len(rings)) - 1
        self._spares: dict[int, int] = {}
        for at, ring in enumerate(rings):
            for card in _bits(ring):
                self._spares[card] = self._spares.get(card, self._all) ^ 1 << at
        self._ways_to_break = [[self._spares[card] for card in _bits(ring)] for ring in rings]
        self._fewest = {0: 0}
        self._members = {(card, under) for card, under in beneath.items() if 1 << card in self._spares}

    def holds(self, card: int, beneath: int) -> bool:
        """Tell whether a card is in a ring, and still lies where it did at first."""
        return (card, beneath) in self._members

    def moves_to_break(self, unmoved: int) -> int:
        """Return the fewest cards that must move to break every ring among the unmoved cards."""
        rings = self._all
        for card, spared in self._spares.items():
            if not card & unmoved:
                rings &= spared
        return self._fewest[rings] if rings in self._fewest else self._break(rings)

    def _break(self, rings: int) -> int:
        """Count the fewest moves that break these rings. Some card of the shortest must move."""
        fewest, best = self._fewest, 52
        for spared in self._ways_to_break[(rings & -rings).bit_length() - 1]:
            left = rings & spared
            moves = fewest[left] if left in fewest else self._break(left)
            if moves < best:
                best = moves
        fewest[rings] = best + 1
        return best + 1


def _cards_beneath(position: Position) -> Iterator[tuple[int, int]]:
    for column in position.columns:
        beneath = 0
        for card in column:
            yield int(card), beneath
            beneath |= 1 << card


def _rings(chain: list[int], waits_for: dict[int, list[int]]) -> Iterator[int]:
    """Return the rings that continue a chain. Each starts at its lowest suit, and takes a suit only once.

    A ring with two cards of one suit holds a smaller ring: the higher card waits for all that the lower does.
    """
    suits = [card >> 4 for card in chain]
    for card in waits_for[chain[-1]]:
        if card == chain[0]:
            yield sum(1 << member for member in chain)
        elif card >> 4 > suits[0] and card >> 4 not in suits:
            yield from _rings([*chain, card], waits_for)


def _smallest(rings: Iterable[int]) -> list[int]:
    """Sort rings shortest first, without those that hold another ring, since breaking
    that one breaks both.
    """
    kept: list[int] = []
    for ring in sorted(set(rings), key=int.bit_count):
        if not any(ring & smaller == smaller for smaller in kept):
            kept.append(ring)
    return kept


def _bits(cards: int) -> Iterator[int]:
    while cards:
        yield (lowest := cards & -cards)
        cards ^= lowest
