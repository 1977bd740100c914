"""What the solver is asked for, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum

from bastion.engine.moves import Move


class Effort(StrEnum):
    QUICK = "quick"  # any winning line
    SHORT = "short"  # a line close to par
    SHORTEST = "shortest"  # par itself, if the budget allows the proof


class Verdict(StrEnum):
    WINNABLE = "winnable"
    IMPOSSIBLE = "impossible"  # only after a complete search
    UNKNOWN = "unknown"  # the budget ran out first


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    moves: tuple[Move, ...]  # the whole line, moves home included; empty unless winnable
    is_shortest: bool  # True only when proven
    positions: int  # how much of the budget was spent
