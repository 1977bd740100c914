"""A guess at how far a position is from won. It orders the searches, and no proof rests on it."""

from bastion.engine.cards import KING
from bastion.engine.solver.bound import is_blocker
from bastion.engine.solver.piles import Pile


def clutter(pile: Pile) -> int:
    """What a pile's top card adds. The weights were fitted on Bastion deals 3,001 to 3,200."""
    card, under = pile.top, pile.under
    if not under.top:
        return 7 if pile.in_cell else 11
    lowest, below = KING, under
    while below.top:
        lowest, below = min(lowest, below.top & 15), below.under
    on_stranger = abs(card - under.top) != 1
    on_lower_rank = card & 15 > lowest
    # The last term makes it dearer to bury an Ace than a Ten.
    return 1 + 4 * on_stranger + 3 * is_blocker(card, under.cards) + 2 * on_lower_rank + (KING - lowest) // 4
