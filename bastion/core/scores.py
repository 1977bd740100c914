"""The measures that every game shares."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple


class Par(NamedTuple):
    moves: int
    is_proven: bool

    @staticmethod
    def of(moves: int | None, is_proven: bool | None) -> Par | None:
        return None if moves is None else Par(moves, bool(is_proven))


class Score(NamedTuple):
    """Scores sort best first."""

    aided: bool
    moves: int


class Streak(NamedTuple):
    current: int
    best: int

    @staticmethod
    def of(wins: Iterable[bool]) -> Streak:
        runs = [sum(run) for _, run in groupby(wins)] or [0]
        return Streak(runs[-1], max(runs))
