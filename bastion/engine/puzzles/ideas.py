"""What a puzzle is about: the kind of move without which it cannot be won in par."""

from enum import StrEnum
from functools import partial

from bastion.engine.puzzles.wins import Fork, in_every_win
from bastion.engine.solver.layouts import SearchStep


class Idea(StrEnum):
    """The most surprising comes first, and names a puzzle that needs several."""

    BUILD_UPWARD = "build-upward"
    FREE_A_CELL = "free-a-cell"
    EMPTY_A_COLUMN = "empty-a-column"
    REVERSE_A_RUN = "reverse-a-run"


def needed_idea(forks: list[Fork]) -> Idea | None:
    """An idea that every shortest win uses. Making room by a move comes before making it by going home."""
    start = forks[0]
    for ideas_in in (partial(_ideas_in, _lying_on(start)), partial(_room_made, start)):
        if needed := in_every_win(forks, ideas_in)[start]:
            return next(idea for idea in Idea if idea in needed)
    return None


def nearest_idea(forks: list[Fork]) -> Idea:
    """For a position from a real game, which may need no idea in particular. Every win empties columns."""
    lying_on = _lying_on(forks[0])
    used = {idea for fork in forks for step, _ in fork.right for idea in _ideas_in(lying_on, step)}
    return needed_idea(forks) or next((idea for idea in reversed(Idea) if idea in used), Idea.EMPTY_A_COLUMN)


def _room_made(start: Fork, step: SearchStep) -> set[Idea]:
    """The step takes a kind of free place of which there was none at the start."""
    target = step[1][1][step[3]]
    if target.top or any(pile.face == target.face for pile in start.layout[1]):
        return set()
    return {Idea.FREE_A_CELL if target.in_cell else Idea.EMPTY_A_COLUMN}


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
