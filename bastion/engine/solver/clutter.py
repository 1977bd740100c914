"""Guesses at how far a position is from won. They order the searches, and no proof rests on them."""

from bastion.engine.cards import KING
from bastion.engine.solver.bound import is_blocker
from bastion.engine.solver.piles import Pile


def clutter(pile: Pile) -> int:
    """Return what a pile's top card adds, when any win will do. Fitted on Bastion deals 3,001 to 3,200."""
    card, under = pile.top, pile.under
    if not under.top:
        return 7 if pile.in_cell else 11
    lowest = _lowest_rank(under)
    on_stranger = abs(card - under.top) != 1
    on_lower_rank = card & 15 > lowest
    # The last term makes it dearer to bury an Ace than a Ten.
    return 1 + 4 * on_stranger + 3 * is_blocker(card, under.cards) + 2 * on_lower_rank + (KING - lowest) // 4


def burden(pile: Pile) -> int:
    """Return a card's clutter for a short win, where room matters less. Fitted on Bastion deals 20,001 to
    23,000.
    """
    card, under = pile.top, pile.under
    rank = card & 15
    if not under.top:
        return 47 if pile.in_cell else 85 - rank
    lowest = _lowest_rank(under)
    # A card on its lower neighbour is a blocker too, but a run of them unwinds with little room.
    footing = (
        7 if card == under.top - 1 else -17 if card == under.top + 1 else 16 if rank > under.top & 15 else 23
    )
    burying = 22 + 3 * (rank - lowest) if rank > lowest else 0
    return footing + 27 * is_blocker(card, under.cards) + burying + 2 * (KING - lowest)


def _lowest_rank(pile: Pile) -> int:
    lowest = KING
    while pile.top:
        lowest, pile = min(lowest, pile.top & 15), pile.under
    return lowest
