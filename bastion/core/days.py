"""A day as it is lived in one place."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from bastion.core.refusals import Refusal, RefusalCode

ONE_DAY = timedelta(days=1)
_WIDEST_GAP = 2 * ONE_DAY  # between the dates of any two zones


@dataclass(frozen=True, slots=True)
class Zone:
    name: str | None = None  # None is UTC
    first_day: date | None = None  # it had begun in an earlier zone, and lasts until it ends in this one

    @property
    def clock(self) -> tzinfo:
        try:
            return ZoneInfo(self.name) if self.name else UTC
        except (ZoneInfoNotFoundError, ValueError):  # saved where the list of zones was newer
            return UTC

    @property
    def label(self) -> str:
        """Names such as Etc/GMT+3 mean the opposite of what they seem to."""
        if offset := re.fullmatch(r"Etc/GMT([+-]\d+)", self.name or ""):
            return f"UTC{-int(offset[1]):+}"
        return self.name or "UTC"

    def today(self, now: datetime) -> date:
        local = now.astimezone(self.clock).date()
        return self.first_day if self.first_day and local < self.first_day <= local + _WIDEST_GAP else local

    def end_of(self, day: date) -> datetime:
        return self._moment(day + ONE_DAY, 0)

    def at(self, day: date, hour: int) -> datetime:
        """An hour that the clocks skip is the next one, or the day's last."""
        return min(self._moment(day, hour), self.end_of(day) - timedelta(hours=1))

    def _moment(self, day: date, hour: int) -> datetime:
        return datetime.combine(day, time(hour), self.clock).astimezone(UTC)


DAYS_BACK = 366


_FURTHEST_AHEAD, _FURTHEST_BEHIND = timedelta(hours=14), timedelta(hours=12)  # of UTC


def open_days(now: datetime) -> list[date]:
    """Return the two or three dates that it is, somewhere."""
    first, last = (now - _FURTHEST_BEHIND).date(), (now + _FURTHEST_AHEAD).date()
    return [first + ONE_DAY * days for days in range((last - first).days + 1)]


def end_everywhere(day: date) -> datetime:
    return Zone().end_of(day) + _FURTHEST_BEHIND


def check_playable(day: date, today: date, **values: Any) -> None:
    if day > today:
        raise Refusal(RefusalCode.DAY_TO_COME, **values)
    if (today - day).days > DAYS_BACK:
        raise Refusal(RefusalCode.DAY_LONG_GONE)


def is_still_open(day: date, now: datetime) -> bool:
    """Tell whether it is still that date somewhere. Until it is not, its deal and answers are secret."""
    return day >= (now - _FURTHEST_BEHIND).date()
