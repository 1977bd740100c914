"""The ledger of daily posts. A row is written before sending, so one without a message may have arrived."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.expiry import DORMANT
from data.records import columns, every, one
from data.servers import DUE


class StoredPost(NamedTuple):
    server_id: int
    day: date
    channel_id: int
    sent_at: int
    message_id: int | None
    edition: int
    is_void: bool
    opens_week: bool
    opens_month: bool
    pictured: int


_POST = f"SELECT {columns(StoredPost)} FROM posts"
_ONE = "server_id = $1 AND day = $2"
_STANDS = "message_id IS NOT NULL AND NOT is_void"
_NAMES = (
    "SELECT 1 FROM named_on_posts AS named WHERE named.server_id = posts.server_id AND named.day = posts.day"
)


async def get(db: Session, server_id: int, day: date) -> StoredPost | None:
    return await one(db, StoredPost, f"{_POST} WHERE {_ONE}", server_id, str(day))


async def last(db: Session, server_id: int, until: date) -> StoredPost | None:
    sql = f"{_POST} WHERE server_id = $1 AND day <= $2 AND {_STANDS} ORDER BY day DESC LIMIT 1"
    return await one(db, StoredPost, sql, server_id, str(until))


async def of_due_servers(db: Session, now: int, since: date) -> list[StoredPost]:
    return await every(db, StoredPost, f"{_POST} WHERE server_id IN {DUE} AND day >= $2", now, str(since))


async def outdated(db: Session) -> list[StoredPost]:
    sql = f"{_POST} WHERE outdated AND message_id IS NOT NULL AND server_id NOT IN {DORMANT} ORDER BY day"
    return await every(db, StoredPost, sql)


async def begin(
    db: Session, server_id: int, day: date, channel_id: int, at: int, opens: tuple[bool, bool]
) -> None:
    """Another try at the same post keeps its edition. It `opens` a week, a month, both or neither."""
    await db.write(
        """INSERT INTO posts (server_id, day, channel_id, sent_at, opens_week, opens_month)
           VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (server_id, day) DO UPDATE
           SET channel_id = excluded.channel_id, sent_at = excluded.sent_at, message_id = NULL,
               opens_week = excluded.opens_week, opens_month = excluded.opens_month, is_void = FALSE,
               edition = posts.edition
                   + CASE WHEN posts.is_void OR posts.channel_id != excluded.channel_id THEN 1 ELSE 0 END""",
        (server_id, str(day), channel_id, at, *opens),
    )


async def finish(db: Session, server_id: int, day: date, message_id: int, pictured: int) -> None:
    sql = f"UPDATE posts SET message_id = $3, pictured = $4 WHERE {_ONE}"
    await db.write(sql, (server_id, str(day), message_id, pictured))


async def make_void(db: Session, server_id: int, day: date) -> None:
    await db.write(f"UPDATE posts SET is_void = TRUE WHERE {_ONE}", (server_id, str(day)))


async def set_pictured(db: Session, server_id: int, day: date, checksum: int) -> None:
    await db.write(f"UPDATE posts SET pictured = $3 WHERE {_ONE}", (server_id, str(day), checksum))


async def drop_nameless(db: Session, server_id: int, keep: int) -> None:
    """Old posts that name nobody will never need an edit. Age is in posts, which no clock can hurry."""
    await db.write(
        f"""DELETE FROM posts WHERE server_id = $1 AND NOT outdated AND NOT EXISTS ({_NAMES})
            AND day <= (SELECT day FROM posts WHERE server_id = $1 ORDER BY day DESC LIMIT 1 OFFSET $2)""",
        (server_id, keep),
    )


async def add_names(db: Session, server_id: int, day: date, player_ids: Iterable[int]) -> None:
    await db.write_many(
        f"""INSERT INTO named_on_posts SELECT server_id, day, id FROM posts, players WHERE {_ONE} AND id = $3
            ON CONFLICT DO NOTHING""",
        [(server_id, str(day), player_id) for player_id in player_ids],
    )


async def set_outdated(db: Session, server_id: int, day: date, outdated: bool) -> None:
    await db.write(f"UPDATE posts SET outdated = $3 WHERE {_ONE}", (server_id, str(day), outdated))


async def outdate_for_player(db: Session, player_id: int, first: date, last: date = date.max) -> None:
    """In each of the player's servers."""
    await db.write(
        """UPDATE posts SET outdated = TRUE
           WHERE server_id IN (SELECT server_id FROM members WHERE player_id = $1)
             AND day BETWEEN $2 AND $3""",
        (player_id, str(first), str(last)),
    )


async def outdate_in_server(db: Session, server_id: int, player_id: int, first: date) -> None:
    """Those from that day on, and any other that names the player."""
    await db.write(
        f"""UPDATE posts SET outdated = TRUE
            WHERE server_id = $1 AND (day >= $3 OR EXISTS ({_NAMES} AND named.player_id = $2))""",
        (server_id, player_id, str(first)),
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
