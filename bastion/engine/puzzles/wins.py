"""Every shortest win from near the end of a game. What is found here is fact, in any order of search."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from bastion.engine.position import Position
from bastion.engine.solver.bound import Deadlocks, is_blocker
from bastion.engine.solver.layouts import Layout, SearchStep, lay_out, steps_from, take
from bastion.engine.solver.piles import TALLY_MASK, Pile

Mark = TypeVar("Mark")

_BLOCKER_BITS = 6
_BLOCKER_MASK = (1 << _BLOCKER_BITS) - 1


class TooLarge(Exception):
    """The search has passed a limit that it was given."""


@dataclass(eq=False, slots=True)
class Fork:
    """This is a position on a shortest win, with each move and where the right ones lead."""

    layout: Layout
    to_go: int
    right: list[tuple[SearchStep, Fork]] = field(default_factory=list)
    wrong: list[SearchStep] = field(default_factory=list)


class Wins:
    """These depth-first searches start from one position, and share what they have settled."""

    def __init__(self, position: Position, budget: float = float("inf")) -> None:
        self._deadlocks, self._budget = Deadlocks(position), budget
        self._bounds: dict[int, int] = {}
        self._too_few: dict[int, int] = {}
        self._enough = {0: 0}
        self.start = lay_out(position, self._tally)

    def par(self, layout: Layout, at_most: int) -> int | None:
        """Return the par of the start, or of any position that follows from it."""
        tries = range(self._bound(layout[0]), at_most + 1)
        return next((moves for moves in tries if not layout[0] or self._wins(layout, moves)), None)

    def fork(self, layout: Layout, par: int) -> Fork:
        """Judge the steps from one position, and no further."""
        return self._judged(Fork(layout, par), {})

    def forks(self, layout: Layout, par: int, at_most: int) -> list[Fork]:
        """Return the position, then every one on a shortest win from it, with the won one last."""
        forks = [Fork(layout, par)]
        known: dict[int, Fork] = {}
        for fork in forks:
            self._judged(fork, known)
            forks += list(known.values())[len(forks) - 1 :]
            if len(forks) > at_most:
                raise TooLarge
        return forks

    def _judged(self, fork: Fork, known: dict[int, Fork]) -> Fork:
        for step in steps_from(fork.layout):
            if not self._leads_to_win(step, fork.to_go - 1):
                fork.wrong.append(step)
                continue
            if step[0] not in known:
                known[step[0]] = Fork(take(step), fork.to_go - 1)
            fork.right.append((step, known[step[0]]))
        return fork

    def _wins(self, layout: Layout, moves: int) -> bool:
        if len(self._too_few) > self._budget:
            raise TooLarge
        for step in steps_from(layout):
            if self._leads_to_win(step, moves - 1):
                self._enough[layout[0]] = moves
                return True
        self._too_few[layout[0]] = moves
        return False

    def _leads_to_win(self, step: SearchStep, moves: int) -> bool:
        signature = step[0]
        if self._bound(signature) > moves or self._too_few.get(signature, -1) >= moves:
            return False
        return self._enough.get(signature, moves + 1) <= moves or (
            moves > 0 and self._wins(take(step), moves)
        )

    def _bound(self, signature: int) -> int:
        tally = signature & TALLY_MASK
        if (bound := self._bounds.get(tally)) is None:
            bound = (tally & _BLOCKER_MASK) + self._deadlocks.moves_to_break(tally >> _BLOCKER_BITS)
            self._bounds[tally] = bound
        return bound

    def _tally(self, pile: Pile) -> int:
        card, beneath = pile.top, pile.under.cards
        return (pile.bit << _BLOCKER_BITS if self._deadlocks.holds(card, beneath) else 0) + is_blocker(
            card, beneath
        )


def in_every_win(forks: list[Fork], marks: Callable[[SearchStep], set[Mark]]) -> dict[Fork, set[Mark]]:
    """Give, for each position, the marks that some step has in every shortest win from there."""
    shared: dict[Fork, set[Mark]] = {forks[-1]: set()}
    for fork in forks[-2::-1]:
        shared[fork] = set.intersection(*(marks(step) | shared[after] for step, after in fork.right))
    return shared
