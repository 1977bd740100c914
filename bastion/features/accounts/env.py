"""The services that accounts use."""

from dataclasses import dataclass

from bastion.services.calendar import Calendar


@dataclass(frozen=True)
class AccountsEnv:
    calendar: Calendar
