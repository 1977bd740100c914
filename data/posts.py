"""The ledger of daily posts. A row is written before sending, so one without a message may have arrived."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import columns, every, one


class StoredPost(NamedTuple):
    server_id: int
    day: date
    channel_id: int
    sent_at: int
    message_id: int | None


_POST = f"SELECT {columns(StoredPost)} FROM posts"
_ONE = "server_id = $1 AND day = $2"
_NAMES = (
    "SELECT 1 FROM named_on_posts AS named WHERE named.server_id = posts.server_id AND named.day = posts.day"
)


async def get(db: Session, server_id: int, day: date) -> StoredPost | None:
    return await one(db, StoredPost, f"{_POST} WHERE {_ONE}", server_id, str(day))


async def last(db: Session, server_id: int) -> StoredPost | None:
    sql = f"{_POST} WHERE server_id = $1 AND message_id IS NOT NULL ORDER BY day DESC LIMIT 1"
    return await one(db, StoredPost, sql, server_id)


async def outdated(db: Session) -> list[StoredPost]:
    return await every(db, StoredPost, f"{_POST} WHERE outdated AND message_id IS NOT NULL ORDER BY day")


async def begin(db: Session, server_id: int, day: date, channel_id: int, at: int) -> None:
    await db.write(
        """INSERT INTO posts (server_id, day, channel_id, sent_at) VALUES ($1, $2, $3, $4)
           ON CONFLICT (server_id, day) DO UPDATE
           SET channel_id = excluded.channel_id, sent_at = excluded.sent_at, message_id = NULL""",
        (server_id, str(day), channel_id, at),
    )


async def finish(db: Session, server_id: int, day: date, message_id: int) -> None:
    await db.write(f"UPDATE posts SET message_id = $3 WHERE {_ONE}", (server_id, str(day), message_id))


async def drop_nameless(db: Session, server_id: int, before: date) -> None:
    """Old posts that name nobody will never need an edit."""
    sql = f"DELETE FROM posts WHERE server_id = $1 AND day < $2 AND NOT outdated AND NOT EXISTS ({_NAMES})"
    await db.write(sql, (server_id, str(before)))


async def add_names(db: Session, server_id: int, day: date, player_ids: Iterable[int]) -> None:
    await db.write_many(
        f"""INSERT INTO named_on_posts SELECT server_id, day, id FROM posts, players WHERE {_ONE} AND id = $3
            ON CONFLICT DO NOTHING""",
        [(server_id, str(day), player_id) for player_id in player_ids],
    )


async def set_outdated(db: Session, server_id: int, day: date, outdated: bool) -> None:
    await db.write(f"UPDATE posts SET outdated = $3 WHERE {_ONE}", (server_id, str(day), outdated))


async def outdate_since(db: Session, player_id: int, first_day: date) -> None:
    """In each of the player's servers."""
    await db.write(
        """UPDATE posts SET outdated = TRUE
           WHERE server_id IN (SELECT server_id FROM members WHERE player_id = $1) AND day >= $2""",
        (player_id, str(first_day)),
    )


async def outdate_naming(db: Session, player_id: int) -> None:
    await db.write(
        """UPDATE posts SET outdated = TRUE
           WHERE (server_id, day) IN (SELECT server_id, day FROM named_on_posts WHERE player_id = $1)""",
        (player_id,),
    )


async def outdate_for_deal(db: Session, deal: int) -> None:
    sql = "UPDATE posts SET outdated = TRUE WHERE day IN (SELECT day FROM dailies WHERE deal = $1)"
    await db.write(sql, (deal,))
