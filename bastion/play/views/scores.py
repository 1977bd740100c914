"""Scores, streaks and rankings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

PAGE_SIZE = 10


class Par(NamedTuple):
    moves: int
    is_proven: bool

    @staticmethod
    def of(moves: int | None, is_proven: bool | None) -> Par | None:
        return None if moves is None else Par(moves, bool(is_proven))


class Score(NamedTuple):
    """Sorts best first."""

    aided: bool
    moves: int


class Streak(NamedTuple):
    current: int
    best: int

    @staticmethod
    def of(wins: Iterable[bool]) -> Streak:
        runs = [sum(run) for _, run in groupby(wins)] or [0]
        return Streak(runs[-1], max(runs))


class Period(StrEnum):
    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    MONTH = "month"
    ALL_TIME = "all"

    @property
    def is_one_day(self) -> bool:
        return self in (Period.TODAY, Period.YESTERDAY)

    def days(self, today: date) -> tuple[date, date]:
        first = {
            Period.TODAY: today,
            Period.YESTERDAY: today - timedelta(1),
            Period.WEEK: today - timedelta(today.weekday()),
            Period.MONTH: today.replace(day=1),
            Period.ALL_TIME: date.min,
        }[self]
        return first, first if self.is_one_day else today


class Standing(NamedTuple):
    place: int
    player_id: int
    moves: int  # this and `aided` mean something only for a single day
    aided: bool
    points: float = 0
    days: int = 1


@dataclass(frozen=True, slots=True)
class Ranking:
    standings: list[Standing]
    total: int
    own: Standing | None = None
    page: int = 0

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))


@dataclass(frozen=True, slots=True)
class Leaderboard:
    period: Period
    ranking: Ranking
    streak: Streak
