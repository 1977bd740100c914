"""A player's own time zone and reminder."""

from dataclasses import dataclass
from datetime import date, datetime

from bastion.core.days import Zone
from data.reminders import KIND as KIND

USUAL_HOUR = 19  # for one tap: after work, with the evening left to play in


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
    tried_at: datetime | None = None  # of an earlier try at this one, which may have arrived
    would_end: bool = True  # or else the streak would survive this one missed day
