"""A server's daily post: its settings, and what it says."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Position
from bastion.play.views.scores import Par, Ranking


@dataclass(frozen=True, slots=True)
class Server:
    id: int
    channel_id: int
    hour: int = 0
    role_id: int | None = None
    paused: bool = False
    failure: str | None = None
    failed_at: int | None = None

    def post_time(self, day: date) -> datetime:
        return datetime.combine(day, time(self.hour), UTC)


@dataclass(frozen=True, slots=True)
class Post:
    server_id: int
    day: date
    channel_id: int
    sent_at: datetime
    message_id: int | None  # None until Discord is known to have it


@dataclass(frozen=True, slots=True)
class Setup:
    server: Server | None
    last_post: Post | None
    next_post: datetime | None
    is_overdue: bool
    hidden: list[int]


@dataclass(frozen=True, slots=True)
class Owed:
    """Today's post, which a server has yet to get in its channel."""

    server: Server
    day: date
    earlier: Post | None  # an attempt that may have arrived, or a post in another channel


@dataclass(frozen=True, slots=True)
class Recap:
    ranking: Ranking
    par: Par
    server_streak: int


@dataclass(frozen=True, slots=True)
class Bulletin:
    server: Server
    day: date
    ends_at: datetime
    position: Position
    difficulty: Difficulty
    par: Par
    players: int
    top: Ranking
    recap: Recap | None
