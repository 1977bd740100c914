"""Rankings, champions and checked results."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bastion.core.scores import Streak

PAGE_SIZE = 10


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

    @property
    def best_days(self) -> int | None:
        """Return how many of a player's days count, or None if they all do."""
        return {Period.WEEK: 5, Period.MONTH: 20}.get(self)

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
        """Return the whole week or month before today's."""
        return self.days(self.days(today)[0] - timedelta(1))


class Standing(NamedTuple):
    place: int
    player_id: int
    score: int  # moves, or the Mini's misses. This and `aided` mean something only for a single day
    aided: bool
    points: float = 0
    days: int = 1
    name: str | None = None
    other_names: tuple[str, ...] = ()  # for a picture whose fonts cannot draw that one
    spare_points: float = 0  # of the days that did not count, which break ties


@dataclass(frozen=True, slots=True)
class Ranking:
    standings: list[Standing]
    total: int
    own: Standing | None = None
    page: int = 0
    size: int = PAGE_SIZE  # of a page

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // self.size))

    @property
    def leaders(self) -> list[Standing]:
        return [each for each in self.standings if each.place == 1]

    @property
    def with_own(self) -> list[Standing]:
        """Return this page, and then the player's own row if that is on another."""
        return self.standings + ([self.own] if self.own and self.own not in self.standings else [])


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
    day: date  # the period's last
    today: date
    ranking: Ranking
    streak: Streak
    absence: Absence | None

    @property
    def past_day(self) -> date | None:
        """Return the day that was asked for by its date, unless that is today."""
        return self.day if self.period is Period.TODAY and self.day < self.today else None


@dataclass(frozen=True, slots=True)
class PeriodWinners:
    period: Period
    first_day: date
    contest: Contest
    champions: list[Standing]


@dataclass(frozen=True, slots=True)
class Champions:
    period: Period
    crownings: list[PeriodWinners]  # newest first
    page: int
    pages: int


class Titles(NamedTuple):
    contest: Contest
    weeks: int
    months: int


@dataclass(frozen=True, slots=True)
class Facts:
    tries: int
    undos: int
    seconds: int  # from opening the game to this win
    moves: int
    longest_list: int  # the most of those moves that came in one command


@dataclass(frozen=True, slots=True)
class CheckedResult:
    contest: Contest
    score: int
    aided: bool
    is_struck: bool
    facts: Facts | None  # None if it was won before they were kept


@dataclass(frozen=True, slots=True)
class MembersDay:
    member_id: int
    name: str | None
    day: date
    results: list[CheckedResult]
    secret_until: datetime | None  # no replay before then


class MyDay(NamedTuple):
    streak: Streak
    solved_here: int  # today's Mini, by those who rank in this server


class DayStanding(NamedTuple):
    """What a day's win has earned. A part that could not be read in time is left out."""

    is_unranked: bool = False  # it came too late, or was struck
    streak: Streak | None = None
    ranking: Ranking | None = None
    is_first: bool = False  # the first Mini that its player has solved
