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
    """The rings in a search's first position. Each lasts until one of its cards moves."""

    def __init__(self, position: Position) -> None:
        # Blockers are left out: they are counted already, and their moves break any ring that they are in.
        beneath = {card: under for card, under in _cards_beneath(position) if not is_blocker(card, under)}
        waits_for = {
            card: [other for other, under in beneath.items() if is_blocker(card, under)] for card in beneath
        }
        self._rings = _smallest(ring for card in beneath for ring in _rings([card], waits_for))
        self._fewest = {0: 0}
        self._members = {
            (card, under) for card, under in beneath.items() if any(ring >> card & 1 for ring in self._rings)
        }

    def holds(self, card: int, beneath: int) -> bool:
        """Whether a card is in a ring, and still lies where it did at first."""
        return (card, beneath) in self._members

    def moves_to_break(self, unmoved: int) -> int:
        """The fewest cards that must move to break every ring among the unmoved cards."""
        return self._break(unmoved, self._rings)

    def _break(self, unmoved: int, rings: list[int]) -> int:
        if unmoved not in self._fewest:
            rings = [ring for ring in rings if ring & unmoved == ring]
            involved = 0
            for ring in rings:
                involved |= ring
            if involved not in self._fewest:
                self._fewest[involved] = 1 + min(
                    self._break(involved ^ bit, rings) for bit in _bits(rings[0])
                )
            self._fewest[unmoved] = self._fewest[involved]
        return self._fewest[unmoved]


def _cards_beneath(position: Position) -> Iterator[tuple[int, int]]:
    for column in position.columns:
        beneath = 0
        for card in column:
            yield int(card), beneath
            beneath |= 1 << card


def _rings(chain: list[int], waits_for: dict[int, list[int]]) -> Iterator[int]:
    """The rings that continue a chain. Each starts at its lowest suit, and takes a suit only once.

    A ring with two cards of one suit holds a smaller ring: the higher card waits for all that the lower does.
    """
    suits = [card >> 4 for card in chain]
    for card in waits_for[chain[-1]]:
        if card == chain[0]:
            yield sum(1 << member for member in chain)
        elif card >> 4 > suits[0] and card >> 4 not in suits:
            yield from _rings([*chain, card], waits_for)


def _smallest(rings: Iterable[int]) -> list[int]:
    """Shortest first, and without those that hold another ring, since breaking that one breaks both."""
    kept: list[int] = []
    for ring in sorted(set(rings), key=int.bit_count):
        if not any(ring & smaller == smaller for smaller in kept):
            kept.append(ring)
    return kept


def _bits(cards: int) -> Iterator[int]:
    while cards:
        yield (lowest := cards & -cards)
        cards ^= lowest
