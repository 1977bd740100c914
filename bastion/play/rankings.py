"""How the players of a server compare at the daily, and their streaks."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from bastion.play.calendar import ONE_DAY, Calendar
from bastion.play.limits import SPARE_SECONDS
from data import rankings
from data.database import Database, Row

PAGE_SIZE = 10
_MOST_PAGES = 10**9  # keeps a forged page number inside SQLite's integers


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
            Period.YESTERDAY: today - ONE_DAY,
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

    @staticmethod
    def of(row: Row) -> Standing:
        return Standing(
            row["place"], row["player_id"], row["moves"], bool(row["aided"]), row["points"], row["days"]
        )


@dataclass(frozen=True, slots=True)
class Ranking:
    standings: list[Standing]
    total: int
    own: Standing | None = None
    page: int = 0

    @property
    def pages(self) -> int:
        return max(1, -(-self.total // PAGE_SIZE))


class Streak(NamedTuple):
    current: int
    best: int

    @staticmethod
    def of(wins: Iterable[bool]) -> Streak:
        runs = [sum(run) for _, run in groupby(wins)] or [0]
        return Streak(runs[-1], max(runs))


class Rankings:
    def __init__(self, db: Database, calendar: Calendar) -> None:
        self._db, self._calendar = db, calendar

    async def page(self, server_id: int, period: Period, asker: int, page: int = 0) -> Ranking:
        first, last = period.days(self._calendar.today)
        page = min(page, _MOST_PAGES)
        ranking = await self._rank(server_id, first, last, not period.is_one_day, page, PAGE_SIZE, asker)
        return (
            ranking if page < ranking.pages else await self.page(server_id, period, asker, ranking.pages - 1)
        )

    async def today_if_prompt(self, server_id: int, asker: int) -> Ranking | None:
        """For a winning tap, which must be answered even while others' leaderboards are being worked out."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SPARE_SECONDS):
                return await self.page(server_id, Period.TODAY, asker)
        return None

    async def top(self, server_id: int, day: date, count: int) -> Ranking:
        return await self._rank(server_id, day, day, False, 0, count, 0)

    async def players(self, server_id: int, day: date) -> int:
        return await rankings.players_of_day(self._db.reports, server_id, day.isoformat())

    async def server_streak(self, server_id: int, last_day: date) -> int:
        return await rankings.server_streak(self._db.reports, server_id, last_day.isoformat())

    async def streak(self, player_id: int) -> Streak:
        """Today's daily, while it is still to be won, breaks no streak."""
        won = {date.fromisoformat(day) for day in await rankings.days_won(self._db, player_id)}
        today = self._calendar.today
        first, last = min(won, default=today), today if today in won else today - ONE_DAY
        return Streak.of(first + timedelta(days) in won for days in range((last - first).days + 1))

    async def _rank(
        self, server_id: int, first: date, last: date, by_points: bool, page: int, size: int, asker: int
    ) -> Ranking:
        skip = page * size
        rows = await rankings.standings(
            self._db.reports, server_id, first.isoformat(), last.isoformat(),
            by_points=by_points, skip=skip, count=size, asker=asker,
        )  # fmt: skip
        on_page = [Standing.of(row) for row in rows if skip < row["line"] <= skip + size]
        own = next((Standing.of(row) for row in rows if row["player_id"] == asker), None)
        return Ranking(on_page, rows[0]["total"] if rows else 0, own, page)
