"""The jobs that workers run. This imports only the engine and plain values, which keeps a worker small."""

import hashlib
import itertools
import secrets
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty, grade, level
from bastion.engine.history import History, Step, steps_of_line
from bastion.engine.moves import Move, count_moves
from bastion.engine.position import Position, Variant
from bastion.engine.solver import BUDGETS, Effort, Solution, Verdict, solve
from bastion.play.views.board import Blunder
from bastion.play.views.review import move_number

# A review searches from every position, so together they share one search's budget.
_REVIEW_BUDGET = BUDGETS[Effort.SHORT]
_REVIEW_SEARCHES = 150


class Survey(NamedTuple):
    deal: int
    level: int
    verdict: Verdict


class Findings(NamedTuple):
    wasted: list[int]  # moves, for each turn while the game could be won
    lost_at: int | None  # as Blunder.turn


def survey(number: int, variant: Variant) -> Survey:
    position = deal(number, variant)
    return Survey(number, level(position), solve(position).verdict)


def random_deal(variant: Variant, difficulty: Difficulty | None, winnable: bool) -> Survey:
    numbers = (secrets.randbelow(LAST_DEAL) + 1 for _ in itertools.count())
    levels = [each for each in range(1, 8) if difficulty in (None, grade(each))]
    return _first_suitable(numbers, variant, levels, winnable)


def daily_deal(day: date) -> tuple[Survey, Solution]:
    """The day's deal follows from the date alone: level 1 on Monday, up to level 7 on Sunday."""
    digests = (hashlib.sha256(f"bastion {day} {attempt}".encode()).digest() for attempt in itertools.count())
    numbers = (int.from_bytes(digest[:8]) % LAST_DEAL + 1 for digest in digests)
    found = _first_suitable(numbers, Variant.BASTION, [day.isoweekday()], winnable=True)
    return found, solve_deal(found.deal, Variant.BASTION, Effort.SHORT)


def solve_deal(number: int, variant: Variant, effort: Effort, budget: int | None = None) -> Solution:
    return solve(deal(number, variant), effort, budget=budget)


def verdict_of(position: Position) -> Verdict:
    return solve(position).verdict


def way_on(history: History) -> tuple[Move, ...] | Blunder | None:
    """A winning line once all that can has gone home, or the turn that lost, or None if it cannot tell."""
    solution = solve(collect(history.position)[0], Effort.SHORT)
    if solution.verdict is Verdict.IMPOSSIBLE:
        return _blunder(history.steps())
    return solution.moves or None


def rewound(history: History, blunder: Blunder) -> History:
    for _ in history.steps()[blunder.turn :]:
        history = history.undo()
    return history


def review(history: History, best_line: Sequence[Move]) -> Findings:
    """A turn wastes the moves by which it lengthens the best known win."""
    steps = history.steps()
    blunder = _blunder(steps) if verdict_of(history.position) is Verdict.IMPOSSIBLE else None
    alive = steps[: blunder.turn] if blunder else steps
    positions = [collect(step.position)[0] for step in alive]
    to_go = _moves_to_go(history.dealt, best_line)
    stride = len(positions) // _REVIEW_SEARCHES + 1
    searched = positions[::-stride][::-1]
    for position in searched:
        if position not in to_go:
            line = solve(position, Effort.SHORT, budget=_REVIEW_BUDGET // len(searched)).moves
            for later, moves in _moves_to_go(position, line).items():
                to_go[later] = min(moves, to_go.get(later, moves))
    wasted, after = [], to_go.get(positions[-1], 0) if positions else 0
    for before, step in zip(positions[-2::-1], alive[:0:-1], strict=True):
        as_played = after + count_moves(step.moves)
        after = to_go[before] = min(as_played, to_go.get(before, as_played))
        wasted.append(as_played - after)
    return Findings(wasted[::-1], blunder.turn if blunder else None)


def _first_suitable(numbers: Iterable[int], variant: Variant, levels: list[int], winnable: bool) -> Survey:
    for number in numbers:
        position = deal(number, variant)
        verdict = verdict_of(position)
        if (verdict is Verdict.WINNABLE or not winnable) and (found := level(position)) in levels:
            return Survey(number, found, verdict)
    raise LookupError("no suitable deal")


def _blunder(steps: list[Step]) -> Blunder | None:
    """Bisects, since a lost game stays lost. None unless the position before is proven winnable."""
    turn = bisect_left(steps, True, key=lambda step: verdict_of(step.position) is Verdict.IMPOSSIBLE)
    if turn == 0:
        return Blunder(0, 0, steps[0].position, ())
    if turn == len(steps) or verdict_of(steps[turn - 1].position) is not Verdict.WINNABLE:
        return None
    return Blunder(turn, move_number(steps, turn), steps[turn - 1].position, steps[turn].moves)


def _moves_to_go(start: Position, line: Sequence[Move]) -> dict[Position, int]:
    steps = steps_of_line(start, line) if line else []
    return {step.position: len(steps) - 1 - done for done, step in enumerate(steps)}
