"""What a player is told of a day's deal."""

from dataclasses import dataclass
from datetime import date, datetime

from bastion.features.practice.views import AboutDeal
from bastion.features.rankings.views import DayStanding


@dataclass(frozen=True, kw_only=True)
class AboutDaily(AboutDeal):
    day: date
    ends_at: datetime | None  # None unless a win would still be ranked
    standing: DayStanding | None  # once it is won
