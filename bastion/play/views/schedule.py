"""A server's daily post: its settings, what it says, and why it can fail."""

from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Position
from bastion.play.views.days import Zone
from bastion.play.views.scores import Crowning, Par, Ranking, Standing


class Cause(StrEnum):
    """Stored, so the names never change."""

    CHANNEL_DELETED = auto()
    NOT_A_TEXT_CHANNEL = auto()  # channel_id
    MISSING_PERMISSIONS = auto()  # channel_id, permissions
    THREAD_UNSEEN = auto()  # channel_id
    NOT_IN_THREAD = auto()  # channel_id
    THREAD_LOCKED = auto()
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
    failure: Failure | None = None
    failed_at: int | None = None

    def post_time(self, day: date) -> datetime:
        return self.zone.at(day, self.hour)

    def role_for(self, use: RoleUse) -> int | None:
        return self.role_id if use is RoleUse.PING else self.champion_role_id

    def made_for(self, use: RoleUse) -> int | None:
        return self.made_role_id if use is RoleUse.PING else self.made_champion_role_id

    def may_give(self, use: RoleUse) -> bool:
        """The bot cannot see what a role opens, so it gives only its own or one that an admin allowed."""
        is_allowed = self.is_role_allowed if use is RoleUse.PING else self.is_champion_role_allowed
        return self.role_for(use) is not None and (is_allowed or self.role_for(use) == self.made_for(use))


class ServerData(NamedTuple):
    """This is what deleting a server's data would take."""

    server: Server
    players: int
    results: int
    titles: int
    hidden: int
    races: int
    challenges: int


@dataclass(frozen=True, slots=True)
class Post:
    server_id: int
    day: date
    channel_id: int
    sent_at: datetime
    message_id: int | None  # None until Discord is known to have it
    is_void: bool


@dataclass(frozen=True, slots=True)
class Setup:
    server: Server
    last_post: Post | None
    is_posted: bool  # today, in the chosen channel
    next_post: datetime
    is_overdue: bool
    hidden: list[tuple[int, str | None]]  # ids and names


@dataclass(frozen=True, slots=True)
class Owed:
    """Today's post, which a server has yet to get in its channel."""

    server: Server
    day: date
    earlier: Post | None  # an attempt that may have arrived, a post in another channel, or a void one


@dataclass(frozen=True, slots=True)
class Recap:
    deal: Ranking
    mini: Ranking
    par: Par
    server_streak: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Bulletin:
    server: Server
    day: date
    edition: int
    ends_at: datetime
    position: Position
    difficulty: Difficulty
    par: Par
    players: int
    top: Ranking
    mini: Ranking
    recap: Recap | None
    crownings: list[Crowning]
    pictured: int  # a checksum of the crownings' standings
    is_picture_stale: bool

    @property
    def named(self) -> list[Standing]:
        """The most prominent first."""
        rankings = [self.top, self.mini, *((self.recap.deal, self.recap.mini) if self.recap else ())]
        ranked = [each for crowning in self.crownings for each in crowning.standings]
        ranked += [each for ranking in rankings for each in ranking.standings]
        champions = [each for crowning in self.crownings for each in crowning.champions]
        return champions + sorted(ranked, key=lambda each: each.place)


class RoleChange(NamedTuple):
    role_id: int
    player_id: int
    is_given: bool
