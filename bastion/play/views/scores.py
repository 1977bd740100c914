"""Scores, streaks and rankings."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, StrEnum, auto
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


class Contest(StrEnum):
    DEAL = "deal"
    MINI = "mini"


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

    def last_ended(self, today: date) -> tuple[date, date]:
        """The whole week or month before today's."""
        return self.days(self.days(today)[0] - timedelta(1))


class Standing(NamedTuple):
    place: int
    player_id: int
    moves: int  # or the Mini's misses. This and `aided` mean something only for a single day
    aided: bool
    points: float = 0
    days: int = 1
    name: str | None = None
    other_names: tuple[str, ...] = ()  # for a picture whose fonts cannot draw that one


@dataclass(frozen=True, slots=True)
class Ranking:
    standings: list[Standing]
    total: int
    own: Standing | None = None
    page: int = 0

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))


class Absence(Enum):
    """Why a player is not in a ranking."""

    NO_WIN = auto()
    OPTED_OUT = auto()
    HIDDEN = auto()
    STRUCK = auto()


@dataclass(frozen=True, slots=True)
class Leaderboard:
    period: Period
    contest: Contest
    past_day: date | None  # the one asked for, unless that is today
    ranking: Ranking
    streak: Streak
    absence: Absence | None


@dataclass(frozen=True, slots=True)
class Crowning:
    period: Period
    first_day: date
    contest: Contest
    champions: list[Standing]
    standings: list[Standing]  # the top few, on a post


@dataclass(frozen=True, slots=True)
class Champions:
    period: Period
    crownings: list[Crowning]  # newest first
    page: int
    pages: int


class Titles(NamedTuple):
    contest: Contest
    weeks: int
    months: int
