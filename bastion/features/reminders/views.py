"""A player's own time zone and reminder."""

from dataclasses import dataclass
from datetime import date, datetime

from bastion.core.days import Zone


@dataclass(frozen=True, slots=True)
class ReminderSettings:
    zone: Zone
    hour: int | None  # None while it is off
    was_refused: bool  # it stopped because their DMs were closed


@dataclass(frozen=True, slots=True)
class Reminder:
    day: date
    ends_at: datetime
    streak: int
    locale: str
    channel_id: int | None = None  # of the DM, if it has been opened before
    failures: int = 0  # earlier tries at this one
