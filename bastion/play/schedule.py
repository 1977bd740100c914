"""Where and when each server wants the daily, and what has been posted."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from bastion.play.limits import Clock
from data import rankings, servers
from data.database import Database, Row, Session

REFUSALS_BEFORE_PAUSE = 8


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

    @staticmethod
    def of(row: Row) -> Post:
        day, sent_at = date.fromisoformat(row["day"]), datetime.fromtimestamp(row["sent_at"], UTC)
        return Post(row["server_id"], day, row["channel_id"], sent_at, row["message_id"])


class Schedule:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self.has_news = False  # spares the poster a look at the ledger while nothing is happening

    async def server(self, server_id: int) -> Server | None:
        if (row := await servers.get(self._db, server_id)) is None:
            return None
        return Server(
            server_id, row["channel_id"], row["hour"], row["role_id"],
            bool(row["paused"]), row["failure"], row["failed_at"],
        )  # fmt: skip

    async def save(self, server: Server) -> None:
        """Also resumes a paused server."""
        await servers.save(self._db, server.id, server.channel_id, server.hour, server.role_id)
        self.has_news = True

    async def stop(self, server_id: int) -> None:
        await servers.stop(self._db, server_id)

    async def forget(self, server_id: int) -> None:
        async with self._db.transaction() as db:
            await servers.forget(db, server_id)

    async def hidden(self, server_id: int) -> list[int]:
        return await rankings.hidden(self._db, server_id)

    async def set_hidden(self, server_id: int, player_id: int, hidden: bool) -> None:
        async with self._db.transaction() as db:
            await rankings.set_hidden(db, server_id, player_id, hidden)
            await self.note_player_news(db, player_id)

    async def due(self) -> list[int]:
        """Servers still waiting for today's post. Days missed while the bot was down are never due."""
        now = self._clock()
        return await servers.due(self._db.reports, now.date().isoformat(), now.hour)

    async def post(self, server_id: int, day: date) -> Post | None:
        row = await servers.post(self._db, server_id, day.isoformat())
        return Post.of(row) if row else None

    async def last_post(self, server_id: int) -> Post | None:
        row = await servers.last_post(self._db, server_id)
        return Post.of(row) if row else None

    async def begin_post(self, server: Server, day: date) -> None:
        now = int(self._clock().timestamp())
        await servers.begin_post(self._db, server.id, day.isoformat(), server.channel_id, now)

    async def finish_post(self, server_id: int, day: date, message_id: int) -> None:
        async with self._db.transaction() as db:
            await servers.finish_post(db, server_id, day.isoformat(), message_id)

    async def note_failure(self, server_id: int, reason: str, *, refused: bool) -> None:
        now = int(self._clock().timestamp())
        await servers.note_failure(self._db, server_id, reason, now, refused, REFUSALS_BEFORE_PAUSE)

    async def outdated_posts(self) -> list[Post]:
        return [Post.of(row) for row in await servers.outdated_posts(self._db.reports)]

    async def set_outdated(self, post: Post, outdated: bool) -> None:
        await servers.set_outdated(self._db, post.server_id, post.day.isoformat(), outdated)

    async def note_player_news(self, db: Session, player_id: int, *, days_back: int = 7) -> None:
        """The recent posts of the player's servers need another look."""
        first_day = self._clock().date() - timedelta(days_back)
        await servers.outdate_for_player(db, player_id, first_day.isoformat())
        self.has_news = True

    async def note_deal_news(self, db: Session, deal: int) -> None:
        await servers.outdate_for_deal(db, deal)
        self.has_news = True
