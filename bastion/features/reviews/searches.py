"""The search behind a review, as jobs that each take a worker for only a moment."""

from collections.abc import Sequence
from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.history import History, steps_of_line
from bastion.engine.moves import Move, count_moves
from bastion.engine.position import Position, Variant
from bastion.engine.solver import BUDGETS, Effort, Verdict, solve
from bastion.services.solver.searches import blunder_in, verdict_of

# A review searches from every position, so together they share one search's budget.
_BUDGET = BUDGETS[Effort.SHORT]
_MOST_SEARCHES = 150
_POSITIONS_A_SLICE = 15_000


class Findings(NamedTuple):
    wasted: list[int]  # moves, for each turn while the game could be won
    lost_at: int | None  # as Blunder.turn


class Progress(NamedTuple):
    """Positions are text, which is quick to send between processes."""

    variant: Variant
    lost_at: int | None
    positions: tuple[str, ...]  # the start, then after each turn while the game could be won
    costs: tuple[int, ...]  # of those turns, in moves
    budget: int  # for each search
    unsearched: tuple[str, ...]
    to_go: tuple[int | None, ...]  # the best known from each position


def begin(history: History, best_line: Sequence[Move]) -> Progress:
    steps = history.steps()
    blunder = blunder_in(steps) if verdict_of(history.position) is Verdict.IMPOSSIBLE else None
    alive = steps[: blunder.turn] if blunder else steps
    positions = tuple(str(collect(step.position)[0]) for step in alive)
    searched = positions[:: -(len(positions) // _MOST_SEARCHES + 1)][::-1]
    progress = Progress(
        history.dealt.variant,
        blunder.turn if blunder else None,
        positions,
        costs=tuple(count_moves(step.moves) for step in alive[1:]),
        budget=_BUDGET // max(len(searched), 1),
        unsearched=searched,
        to_go=(None,) * len(positions),
    )
    return _with_line(progress, history.dealt, best_line)


def go_on(progress: Progress) -> Progress:
    spent = 0
    while progress.unsearched and spent < _POSITIONS_A_SLICE:
        position = Position.parse(progress.unsearched[0], progress.variant)
        solution = solve(position, Effort.SHORT, budget=progress.budget)
        progress = _with_line(progress._replace(unsearched=progress.unsearched[1:]), position, solution.moves)
        spent += solution.positions
    return progress


def findings(progress: Progress) -> Findings:
    """A turn wastes the moves by which it lengthens the best known win."""
    positions, wasted = progress.positions, []
    to_go = {text: moves for text, moves in zip(positions, progress.to_go, strict=True) if moves is not None}
    after = to_go.get(positions[-1], 0) if positions else 0
    for before, cost in zip(positions[-2::-1], progress.costs[::-1], strict=True):
        as_played = after + cost
        after = to_go[before] = min(as_played, to_go.get(before, as_played))
        wasted.append(as_played - after)
    return Findings(wasted[::-1], progress.lost_at)


def _with_line(progress: Progress, start: Position, line: Sequence[Move]) -> Progress:
    """The game's positions that lie on a winning line need no search of their own."""
    steps = steps_of_line(start, line) if line else []
    found = {str(step.position): len(steps) - 1 - done for done, step in enumerate(steps)}
    to_go = tuple(
        min((moves for moves in (known, found.get(text)) if moves is not None), default=None)
        for text, known in zip(progress.positions, progress.to_go, strict=True)
    )
    return progress._replace(
        to_go=to_go, unsearched=tuple(text for text in progress.unsearched if text not in found)
    )
