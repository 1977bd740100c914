"""The jobs that workers run. This imports only the engine and plain values, which keeps a worker small."""

import hashlib
import itertools
import secrets
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from bastion.core.advice import Blunder
from bastion.engine.aids import collect, with_collecting
from bastion.engine.deals import LAST_DEAL, deal
from bastion.engine.difficulty import Difficulty, grade, level
from bastion.engine.history import History, Step, move_number
from bastion.engine.moves import Move, count_moves
from bastion.engine.position import Position, Variant
from bastion.engine.solver import Effort, Solution, Verdict, shorter_win, solve


class Survey(NamedTuple):
    deal: int
    level: int
    verdict: Verdict


def survey(number: int, variant: Variant) -> Survey:
    position = deal(number, variant)
    return Survey(number, level(position), solve(position).verdict)


def random_deal(variant: Variant, difficulty: Difficulty | None, winnable: bool) -> Survey:
    return _first_suitable(_random_numbers(), variant, levels_of(difficulty), winnable)


def for_the_stock(variant: Variant, budget: int) -> list[tuple[Survey, Solution]]:
    """Return random deals, up to the first that can be won. One that the budget cannot settle is left out."""
    settled = []
    for number in _random_numbers():
        solution = solve_deal(number, variant, Effort.SHORTEST, budget)
        if solution.is_shortest or solution.verdict is Verdict.IMPOSSIBLE:
            settled.append((Survey(number, level(deal(number, variant)), solution.verdict), solution))
        if solution.verdict is not Verdict.IMPOSSIBLE:
            break
    return settled


def levels_of(difficulty: Difficulty | None) -> list[int]:
    return [each for each in range(1, 8) if difficulty in (None, grade(each))]


def daily_deal(day: date) -> tuple[Survey, Solution]:
    """Choose a day's deal from the date alone: level 1 on Monday, up to level 7 on Sunday."""
    digests = (hashlib.sha256(f"bastion {day} {attempt}".encode()).digest() for attempt in itertools.count())
    numbers = (int.from_bytes(digest[:8]) % LAST_DEAL + 1 for digest in digests)
    found = _first_suitable(numbers, Variant.BASTION, [day.isoweekday()], winnable=True)
    return found, solve_deal(found.deal, Variant.BASTION, Effort.SHORT)


def solve_deal(number: int, variant: Variant, effort: Effort, budget: int | None = None) -> Solution:
    return solve(deal(number, variant), effort, budget=budget)


def verdict_of(position: Position) -> Verdict:
    return solve(position).verdict


def winning_line_or_blunder(history: History) -> tuple[Move, ...] | Blunder | None:
    """Return a winning line once all that can has gone home, or the turn that lost, or
    None if it cannot tell.
    """
    solution = solve(collect(history.position)[0], Effort.SHORT)
    if solution.verdict is Verdict.IMPOSSIBLE:
        return blunder_in(history.steps())
    return solution.moves or None


def shortened(
    position: Position, line: tuple[Move, ...], width: int, budget: int
) -> tuple[tuple[Move, ...], bool]:
    """Return a winning line with the same first move and no more moves, and whether none such is shorter."""
    after = position.play(line[0])
    found = shorter_win(after, count_moves(line[1:]), [width], budget)
    return (line[0], *with_collecting(after, found.line)) if found.line else line, found.is_complete


def rewound(history: History, blunder: Blunder) -> History:
    for _ in history.steps()[blunder.turn :]:
        history = history.undo()
    return history


def _random_numbers() -> Iterator[int]:
    return (secrets.randbelow(LAST_DEAL) + 1 for _ in itertools.count())


def _first_suitable(numbers: Iterable[int], variant: Variant, levels: list[int], winnable: bool) -> Survey:
    for number in numbers:
        position = deal(number, variant)
        verdict = verdict_of(position)
        if (verdict is Verdict.WINNABLE or not winnable) and (found := level(position)) in levels:
            return Survey(number, found, verdict)
    raise LookupError("no suitable deal")


def blunder_in(steps: list[Step]) -> Blunder | None:
    """Find the losing turn by bisection. Give None unless the position before it is proven winnable."""
    turn = bisect_left(steps, True, key=lambda step: verdict_of(step.position) is Verdict.IMPOSSIBLE)
    if turn == 0:
        return Blunder(0, 0, steps[0].position, ())
    if turn == len(steps) or verdict_of(steps[turn - 1].position) is not Verdict.WINNABLE:
        return None
    return Blunder(turn, move_number(steps, turn), steps[turn - 1].position, steps[turn].moves)
