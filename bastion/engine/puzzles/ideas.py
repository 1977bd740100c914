"""What a puzzle is about: the kind of move without which it cannot be won in par."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from bastion.engine.puzzles.wins import Fork, in_every_win
from bastion.engine.solver.bound import Deadlocks
from bastion.engine.solver.layouts import SearchStep
from bastion.engine.solver.lines import position_of
from bastion.engine.solver.piles import Pile


class Idea(StrEnum):
    """Of the first four, the most surprising comes first, and names a numbered puzzle that needs several."""

    BUILD_UPWARD = "build-upward"
    FREE_A_CELL = "free-a-cell"
    EMPTY_A_COLUMN = "empty-a-column"
    REVERSE_A_RUN = "reverse-a-run"
    UNCOVER_A_NEIGHBOUR = "uncover-a-neighbour"  # a card goes on one that was covered at the start
    START_A_RUN = "start-a-run"  # a card goes on one that has moved, and that did not lie on it before
    SAVE_A_PLACE = "save-a-place"  # a card goes on a neighbour, and a free place would have been wrong
    UNTANGLE_SUITS = "untangle-suits"  # cards of different suits wait for each other, so one has to move


NUMBERED_IDEAS = tuple(Idea)[:4]
_ROOM = {Idea.FREE_A_CELL, Idea.EMPTY_A_COLUMN}


def ideas_in_every_win(forks: list[Fork]) -> set[Idea]:
    """Find all the ideas that no shortest win does without."""
    start = forks[0]
    lying_on, tops = _lying_on(start), set(start.layout[1])
    covered = {pile for top in tops for pile in _piles_under(top)}
    unmoved = tops | covered  # within a search, equal piles are one object
    wrong = {fork.layout[0]: fork.wrong for fork in forks}

    def ideas_in(step: SearchStep) -> set[Idea]:
        _, (signature, piles, _, _), origin, target = step
        source, base = piles[origin], piles[target]
        ideas = (_ideas_in(lying_on, step) - _ROOM) | _room_made(start, step)
        if not base.top:
            return ideas
        if base in covered and source in unmoved:
            ideas.add(Idea.UNCOVER_A_NEIGHBOUR)
        if base not in unmoved and Idea.REVERSE_A_RUN not in ideas:
            ideas.add(Idea.START_A_RUN)
        if any(other[2] == origin and not piles[other[3]].top for other in wrong[signature]):
            ideas.add(Idea.SAVE_A_PLACE)
        return ideas

    ideas = in_every_win(forks, ideas_in)[start]
    if Deadlocks(position_of(start.layout)).moves_to_break(unmoved=-1):
        ideas.add(Idea.UNTANGLE_SUITS)
    return ideas | set(filter(None, [needed_idea(forks)]))


def needed_idea(forks: list[Fork]) -> Idea | None:
    """Return an idea that every shortest win uses.

    Making room by a move comes before making it by going home.
    """
    start = forks[0]
    for ideas_in in (partial(_ideas_in, _lying_on(start)), partial(_room_made, start)):
        if needed := in_every_win(forks, ideas_in)[start]:
            return next(idea for idea in Idea if idea in needed)
    return None


def nearest_idea(forks: list[Fork]) -> Idea:
    """Name an idea even for a position that needs none in particular, since every win empties columns."""
    lying_on = _lying_on(forks[0])
    used = {idea for fork in forks for step, _ in fork.right for idea in _ideas_in(lying_on, step)}
    return needed_idea(forks) or next((idea for idea in reversed(Idea) if idea in used), Idea.EMPTY_A_COLUMN)


def _room_made(start: Fork, step: SearchStep) -> set[Idea]:
    """Tell whether the step takes a kind of free place of which there was none at the start."""
    target = step[1][1][step[3]]
    if target.top or any(pile.face == target.face for pile in start.layout[1]):
        return set()
    return {Idea.FREE_A_CELL if target.in_cell else Idea.EMPTY_A_COLUMN}


def _piles_under(pile: Pile) -> Iterator[Pile]:
    while (pile := pile.under).top:
        yield pile


def _lying_on(start: Fork) -> set[tuple[int, int]]:
    pairs = set()
    for pile in start.layout[1]:
        while pile.top:
            pairs.add((pile.top, pile.under.top))
            pile = pile.under
    return pairs


def _ideas_in(lying_on: set[tuple[int, int]], step: SearchStep) -> set[Idea]:
    _, (_, piles, _, _), origin, target = step
    source, base = piles[origin], piles[target].top
    ideas = set()
    if base and base < source.top:
        ideas.add(Idea.BUILD_UPWARD)
    if not source.under.top:
        ideas.add(Idea.FREE_A_CELL if source.in_cell else Idea.EMPTY_A_COLUMN)
    if (base, source.top) in lying_on:
        ideas.add(Idea.REVERSE_A_RUN)
    return ideas
