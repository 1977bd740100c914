"""The services that the daily post uses."""

from dataclasses import dataclass

from bastion.services.calendar import Calendar


@dataclass(frozen=True)
class PostsEnv:
    calendar: Calendar
