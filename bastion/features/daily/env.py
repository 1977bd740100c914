"""The services that the daily deal uses."""

from dataclasses import dataclass

from bastion.services.calendar import Calendar
from bastion.services.solver.deal_book import DealBook


@dataclass(frozen=True)
class DailyEnv:
    book: DealBook
    calendar: Calendar
