"""A first clue: what a wrong move spoils, and a nudge that rules out about half of the cards."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from bastion.engine.cards import Card, Suit
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position
from bastion.engine.puzzles.proven import key_of
from bastion.engine.puzzles.reasons import Turn, are_alike, buried_by, cards_on, distinct_moves, turn_of

_ENOUGH_CARDS, _LARGEST_SHARE = 3, 2 / 3  # to leave a puzzle, and yet to help
# In cards from the half. A suit teaches nothing, so another trait wins unless it is much further off.
_SUITS_PENALTY, _PENALTY_A_SUIT = 1.8, 0.3


class Damage(StrEnum):
    BURIES = "buries"  # `card` is a lower one of the same suit
    COVERS = "covers"  # `card` is the neighbour, which the win moves or builds on
    TAKES_PLACE = "takes-place"  # the win puts another card there
    CANNOT_CARRY = "cannot-carry"  # the win builds on the moved card, which a cell does not allow
    NEEDLESS = "needless"  # the win leaves the card where it is
    NO_CHANGE = "no-change"  # a lone card goes from one column to another


class Spoiled(NamedTuple):
    damage: Damage
    card: Card | None = None


class Trait(StrEnum):
    """Something that a player can see of a move."""

    BUILDS = "builds"  # it goes on a neighbour
    BLOCKER = "blocker"  # its card lies above a lower card of its own suit
    NO_BLOCKER = "no-blocker"
    DIGS = "digs"  # its card lies above one that could go home
    PREPARES = "prepares"  # it does not
    SUITS = "suits"


class Nudge(NamedTuple):
    """A trait that every right move has."""

    trait: Trait
    suits: tuple[Suit, ...] = ()

    def fits(self, position: Position, move: Move) -> bool:
        card, origin = move.card, position.place_of(move.card)
        beneath = position.columns[origin][:-1] if origin.is_column else ()
        match self.trait:
            case Trait.BUILDS:
                return position.top(move.to) is not None
            case Trait.BLOCKER | Trait.NO_BLOCKER:
                blocks = any(each.suit == card.suit and each < card for each in beneath)
                return blocks == (self.trait is Trait.BLOCKER)
            case Trait.DIGS | Trait.PREPARES:
                return any(map(position.fits_home, beneath)) == (self.trait is Trait.DIGS)
            case Trait.SUITS:
                return card.suit in self.suits

    def ruled_out(self, position: Position) -> frozenset[Card]:
        """Return the top cards that have no move with the trait."""
        left = {move.card for move in _all_moves(position) if self.fits(position, move)}
        return frozenset(card for _, card in position.tops()) - left


def choose_nudge(
    position: Position, right: Sequence[Move], tried: Move, spoiled: Spoiled | None
) -> Nudge | None:
    """Return the nudge that leaves nearest half of the cards still in question, and never only one."""
    is_needless = spoiled is not None and spoiled.damage is Damage.NEEDLESS
    untried = [
        move
        for move in _all_moves(position)
        if not (move.card == tried.card if is_needless else are_alike(position, move, tried))
    ]
    cards = {move.card for move in untried}
    scores = {}
    for nudge in _nudges({card.suit for card in cards}):
        if all(nudge.fits(position, move) for move in right):
            left = len({move.card for move in untried if nudge.fits(position, move)})
            if left >= min(2, len(cards)):
                penalty = _SUITS_PENALTY + _PENALTY_A_SUIT * len(nudge.suits) if nudge.suits else 0
                faults = left == len(cards), left < _ENOUGH_CARDS, left > len(cards) * _LARGEST_SHARE
                scores[nudge] = faults, abs(left - len(cards) / 2) + penalty
    return min(scores, key=scores.__getitem__, default=None)


def _nudges(suits: set[Suit]) -> Iterator[Nudge]:
    yield from (Nudge(trait) for trait in Trait if trait is not Trait.SUITS)
    for count in range(1, len(Suit)):
        yield from (Nudge(Trait.SUITS, some) for some in combinations(sorted(suits), count))


def _all_moves(position: Position) -> list[Move]:
    return [move for _, card in position.tops() for move in distinct_moves(position, card)]


def what_spoils(wrong: Turn, win: Sequence[Turn], *, only_wastes_a_move: bool) -> Spoiled | None:
    """Compare a wrong move with a shortest win, which must start with the same card if any does."""
    if buried := buried_by(wrong.position, wrong.move):
        return Spoiled(Damage.BURIES, buried)
    if key_of(wrong.after) == key_of(wrong.position):
        return Spoiled(Damage.NO_CHANGE)
    if any(turn.move.card == wrong.move.card for turn in win):
        return _first_obstacle(wrong, win)
    return (None if only_wastes_a_move else _first_obstacle(wrong, win)) or Spoiled(Damage.NEEDLESS)


def _first_obstacle(wrong: Turn, win: Sequence[Turn]) -> Spoiled | None:
    """Play the win after the wrong move, in place of that card's own first move, until it breaks down."""
    here, moved, neighbour = wrong.after, wrong.move.card, wrong.position.top(wrong.move.to)
    own_turn = next((turn for turn in win if turn.move.card == moved), None)
    for turn in win:
        card, base = turn.move.card, turn.position.top(turn.move.to)
        if turn is not own_turn and here.place_of(card) is not Place.HOME:
            if neighbour and neighbour in (card, base) and moved in cards_on(here, neighbour):
                return Spoiled(Damage.COVERS, neighbour)
            if base == moved and here.place_of(moved).is_cell:
                return Spoiled(Damage.CANNOT_CARRY)
            free = here.empty_cells if turn.move.to.is_cell else here.empty_columns
            if not base and not free:
                is_taken = not neighbour and card != moved and wrong.move.to.is_cell == turn.move.to.is_cell
                return Spoiled(Damage.TAKES_PLACE) if is_taken else None
            move = Move(card, here.place_of(base) if base else free[0])
            if move.goes_home or here.refusal(move):
                return None
            here = turn_of(here, move).after
    return None
