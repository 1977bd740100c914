"""What a player is told of a day's deal."""

from dataclasses import dataclass
from datetime import date, datetime


@dataclass(frozen=True, slots=True)
class AboutDaily:
    day: date
    deal: int | None  # None while it is a secret
    ends_at: datetime | None  # None unless a win would still be ranked
