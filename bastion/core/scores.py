"""The measures that every game shares."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from itertools import groupby
from typing import NamedTuple


class Par(NamedTuple):
    moves: int
    is_proven: bool

    @staticmethod
    def of(moves: int | None, is_proven: bool | None) -> Par | None:
        return None if moves is None else Par(moves, bool(is_proven))


class Score(NamedTuple):
    """A whole game's result. Scores sort best first."""

    aided: bool
    moves: int


class Streak(NamedTuple):
    current: int
    best: int
    missed: date | None = None  # a day that it survived, so lately that another miss would end it

    @property
    def has_survived(self) -> bool:
        return self.missed is not None

    @property
    def is_milestone(self) -> bool:
        days = self.current
        return days in (3, 7, 14, 30) or (days > 0 and (days % 50 == 0 or days % 365 == 0))

    @staticmethod
    def of(wins: Iterable[bool]) -> Streak:
        runs = [sum(run) for _, run in groupby(wins)] or [0]
        return Streak(runs[-1], max(runs))
