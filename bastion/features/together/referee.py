"""Judging a move. Workers run this, so it imports only the engine."""

from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.moves import Move
from bastion.engine.outlook import has_no_way_forward
from bastion.engine.position import Position
from bastion.engine.puzzles.reasons import are_alike, distinct_moves
from bastion.engine.solver import Verdict, solve

# The other moves only decide a credit at the end, so each gets a glance. Most that lose are soon shown to.
_BUDGET_FOR_OTHERS = 300


class Ruling(NamedTuple):
    verdict: Verdict
    choices: int = 0
    traps: int = 0  # the other moves that were shown to lose


def judge(position: Position, move: Move) -> Ruling:
    verdict = _verdict_after(position, move)
    if verdict is Verdict.IMPOSSIBLE:
        return Ruling(verdict)
    moves = (each for _, card in position.tops() for each in distinct_moves(position, card))
    others = [each for each in moves if not are_alike(position, each, move)]
    traps = sum(_verdict_after(position, each, _BUDGET_FOR_OTHERS) is Verdict.IMPOSSIBLE for each in others)
    return Ruling(verdict, len(others) + 1, traps)


def at_a_glance(position: Position, move: Move) -> Ruling:
    """Return the ruling that needs no worker, for when none is free."""
    is_lost = has_no_way_forward(collect(position.play(move))[0])
    return Ruling(Verdict.IMPOSSIBLE if is_lost else Verdict.UNKNOWN)


def _verdict_after(position: Position, move: Move, budget: int | None = None) -> Verdict:
    return solve(collect(position.play(move))[0], budget=budget).verdict
