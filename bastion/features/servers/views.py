"""A server's settings, and why its post can fail."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from bastion.core.days import Zone
from data.server_activity import DayOfPlay

HELLO = "hello"  # the job that greets a new server
MORNING_HOUR = 9  # proposed at a first setup


class Cause(StrEnum):
    """Why a message failed. The names are stored, so they never change."""

    CHANNEL_DELETED = auto()
    NOT_A_TEXT_CHANNEL = auto()  # channel_id
    MISSING_PERMISSIONS = auto()  # channel_id, permissions
    THREAD_UNSEEN = auto()  # channel_id
    NOT_IN_THREAD = auto()  # channel_id
    THREAD_LOCKED = auto()
    TAKES_NO_THREADS = auto()  # channel_id
    FORBIDDEN = auto()  # code
    DISCORD_ERROR = auto()  # status, code
    UNREACHABLE = auto()
    BUSY = auto()
    DATABASE_DOWN = auto()
    DISK_FULL = auto()
    SURPRISE = auto()
    IN_WORDS = auto()  # words, in English, as format 1 stored them


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Cause
    values: dict[str, Any] = field(default_factory=dict)


class RoleUse(StrEnum):
    PING = auto()
    CHAMPION = auto()


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    channel_id: int = 0  # until one is chosen
    hour: int = 0
    role_id: int | None = None
    champion_role_id: int | None = None
    zone: Zone = field(default_factory=Zone)
    language: str | None = None  # None follows the server's own
    stopped: bool = True
    paused: bool = False
    lost_role: RoleUse | None = None
    made_role_id: int | None = None  # the bot made it to be pinged
    made_champion_role_id: int | None = None
    is_role_allowed: bool = False  # an admin has said that the bot may give it
    is_champion_role_allowed: bool = False
    has_threads: bool = False  # one is opened under each post
    failure: Failure | None = None
    failed_at: int | None = None

    def post_time(self, day: date) -> datetime:
        return self.zone.at(day, self.hour)

    def role_for(self, use: RoleUse) -> int | None:
        return self.role_id if use is RoleUse.PING else self.champion_role_id

    def made_for(self, use: RoleUse) -> int | None:
        return self.made_role_id if use is RoleUse.PING else self.made_champion_role_id

    def spare_role(self, use: RoleUse) -> int | None:
        """Return the role that the bot made for this use, unless it now has the other use."""
        others = [self.role_for(each) for each in RoleUse if each is not use]
        return None if self.made_for(use) in others else self.made_for(use)

    def may_give(self, use: RoleUse) -> bool:
        """Tell whether the bot may give the role. It cannot see what one opens, so others need a yes."""
        is_allowed = self.is_role_allowed if use is RoleUse.PING else self.is_champion_role_allowed
        return self.role_for(use) is not None and (is_allowed or self.role_for(use) == self.made_for(use))


class ServerData(NamedTuple):
    """What deleting a server's data would take."""

    server: Server
    players: int
    results: int
    titles: int
    hidden: int
    races: int
    challenges: int
    group_games: int


class Activity(NamedTuple):
    days: list[DayOfPlay]  # the oldest first
    players: int
    newcomers: int
    came_back: int  # those of the newcomers who played again on a later day


class RoleChange(NamedTuple):
    role_id: int
    player_id: int
    is_given: bool
