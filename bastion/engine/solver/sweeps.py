"""Shorter wins: breadth-first sweeps that keep only the most promising positions after each move.

A sweep drops every position that the lower bound shows cannot beat the best line so far. If it is wide
enough to keep all the others, what it finds, or fails to find, settles par.
"""

from collections.abc import Iterable
from operator import itemgetter

from bastion.engine.position import Position
from bastion.engine.solver.bound import Deadlocks, is_blocker
from bastion.engine.solver.clutter import burden
from bastion.engine.solver.layouts import Layout, SearchStep, lay_out, steps_from, take
from bastion.engine.solver.lines import Finding, counted_moves
from bastion.engine.solver.piles import TALLY_MASK, Pile

# The tally has four fields, from the lowest bits up: burden, the cards left in each suit, the number of
# blockers, and the set of cards that are still where they were in a deadlock.
_BURDEN_BITS, _SUITS_BITS, _BLOCKER_BITS = 14, 16, 6
_BURDEN_MASK, _SUITS_MASK = (1 << _BURDEN_BITS) - 1, (1 << _SUITS_BITS) - 1 << _BURDEN_BITS
_OBSTACLES_AT, _BLOCKER_MASK = _BURDEN_BITS + _SUITS_BITS, (1 << _BLOCKER_BITS) - 1

# Weighed against burden, and fitted with it. They decide what a narrow sweep keeps, never what is proven.
_PER_MOVE_NEEDED = 100
_PER_DOUBLING_OF_THE_SAME_CARDS_MOVED = 100
_PER_DOUBLING_OF_THE_SAME_CARDS_HOME = 55

# How unpromising a step is, its tally, and the step.
_Candidate = tuple[int, int, SearchStep]


class Sweeper:
    """Runs sweeps from one position, which share their piles and their lower bounds."""

    def __init__(self, position: Position) -> None:
        self._deadlocks = Deadlocks(position)
        self._bounds: dict[int, int] = {}
        self._start = lay_out(position, self._tally)

    @property
    def lower_bound(self) -> int:
        return self._bound((self._start[0] & TALLY_MASK) >> _OBSTACLES_AT)

    def sweep(self, width: float, to_beat: int, budget: int) -> Finding:
        """Look for a win in fewer than `to_beat` moves, trying about `width` steps at each depth."""
        bounds = self._bounds
        seen: set[int] = set()
        layouts: Iterable[Layout] = [self._start]
        is_complete = True
        for moves_left in reversed(range(to_beat - 1)):
            candidates, tried = [], 0
            for layout in layouts:
                # Width counts steps, not positions: cramped positions have few, and are where lines get lost.
                if tried >= width:
                    is_complete = False
                    break
                steps = steps_from(layout)
                tried += len(steps)
                for step in steps:
                    signature = step[0]
                    if signature in seen:
                        continue
                    if not signature:
                        return Finding(counted_moves(take(step)), is_complete, len(seen))
                    tally = signature & TALLY_MASK
                    obstacles = tally >> _OBSTACLES_AT
                    needed = bounds.get(obstacles) or self._bound(obstacles)
                    if needed <= moves_left:
                        if len(seen) >= budget:
                            return Finding(None, False, len(seen))
                        seen.add(signature)
                        candidates.append((needed * _PER_MOVE_NEEDED + (tally & _BURDEN_MASK), tally, step))
            layouts = map(take, _best_first(candidates))
        return Finding(None, is_complete, len(seen))

    def _bound(self, obstacles: int) -> int:
        blockers, unmoved = obstacles & _BLOCKER_MASK, obstacles >> _BLOCKER_BITS
        bound = self._bounds[obstacles] = blockers + self._deadlocks.moves_to_break(unmoved)
        return bound

    def _tally(self, pile: Pile) -> int:
        card, beneath = pile.top, pile.under.cards
        obstacle = pile.bit << _BLOCKER_BITS if self._deadlocks.holds(card, beneath) else 0
        in_its_suit = 1 << _BURDEN_BITS + 4 * (card >> 4)
        return ((obstacle + is_blocker(card, beneath)) << _OBSTACLES_AT) + in_its_suit + burden(pile)


def _best_first(candidates: list[_Candidate]) -> list[SearchStep]:
    """Mark down positions that are like better ones, so that one plan cannot fill a sweep."""
    same_moved: dict[int, int] = {}
    same_home: dict[int, int] = {}
    rated = []
    for rating, tally, step in sorted(candidates, key=itemgetter(0)):
        unmoved, left = tally >> _OBSTACLES_AT + _BLOCKER_BITS, tally & _SUITS_MASK
        moved = same_moved[unmoved] = same_moved.get(unmoved, 0) + 1
        home = same_home[left] = same_home.get(left, 0) + 1
        rating += _PER_DOUBLING_OF_THE_SAME_CARDS_MOVED * moved.bit_length()
        rated.append((rating + _PER_DOUBLING_OF_THE_SAME_CARDS_HOME * home.bit_length(), step))
    rated.sort(key=itemgetter(0))
    return [step for _, step in rated]
