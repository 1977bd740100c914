"""The ledger of daily posts. A row is written before sending, so one without a message may have arrived."""

from datetime import date, timedelta
from typing import NamedTuple

from data import messages
from data.database import Session
from data.expiry import DORMANT
from data.members import is_shown
from data.messages import Found, MessageKey
from data.records import columns, every, numbers, one


class StoredPost(NamedTuple):
    server_id: int
    day: date
    channel_id: int
    sent_at: int
    message_id: int | None = None
    edition: int = 0
    is_void: bool = False
    opens_week: bool = False
    opens_month: bool = False
    pictured: int = 0  # not 0 if an earlier release sent it with a picture of standings
    has_thread: bool = False


KIND, BATCH = "post", "batch"  # kinds of message. A batch names finishers in a post's thread
POSTING, THREAD = "posting", "thread"  # kinds of job, of which a server has at most one each
BATCHES_A_DAY = 100_000  # a batch's id is its post's times this, plus its number
_ITEM_ID = "CAST(replace(day, '-', '') AS BIGINT)"
_POST = f"SELECT {columns(StoredPost)} FROM posts"
_ONE = "server_id = $1 AND day = $2"
_STANDS = "message_id IS NOT NULL AND NOT is_void"


async def get(db: Session, server_id: int, day: date) -> StoredPost | None:
    return await one(db, StoredPost, f"{_POST} WHERE {_ONE}", server_id, str(day))


async def last(db: Session, server_id: int, until: date) -> StoredPost | None:
    sql = f"{_POST} WHERE server_id = $1 AND day <= $2 AND {_STANDS} ORDER BY day DESC LIMIT 1"
    return await one(db, StoredPost, sql, server_id, str(until))


async def since(db: Session, server_id: int, first: date) -> list[StoredPost]:
    return await every(db, StoredPost, f"{_POST} WHERE server_id = $1 AND day >= $2", server_id, str(first))


async def servers_without_a_job(db: Session) -> list[int]:
    """List the servers that should get posts, and have no job that sends them."""
    return await numbers(
        db,
        f"""SELECT id FROM servers WHERE NOT paused AND NOT stopped AND id NOT IN {DORMANT}
            AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = '{POSTING}' AND server_id = servers.id)""",
    )


async def begin(
    db: Session, server_id: int, day: date, channel_id: int, at: int, opens: tuple[bool, bool]
) -> None:
    """Note that a post is about to be sent. Another try at the same post keeps its edition."""
    await messages.add(db, message_key(server_id, day))
    await db.write(
        """INSERT INTO posts (server_id, day, channel_id, sent_at, opens_week, opens_month)
           VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (server_id, day) DO UPDATE
           SET channel_id = excluded.channel_id, sent_at = excluded.sent_at, message_id = NULL,
               has_thread = FALSE,
               opens_week = excluded.opens_week, opens_month = excluded.opens_month, is_void = FALSE,
               edition = posts.edition
                   + CASE WHEN posts.is_void OR posts.channel_id != excluded.channel_id THEN 1 ELSE 0 END""",
        (server_id, str(day), channel_id, at, *opens),
    )


async def finish(db: Session, server_id: int, day: date, message_id: int) -> None:
    sql = f"UPDATE posts SET message_id = $3, pictured = 0 WHERE {_ONE}"
    await db.write(sql, (server_id, str(day), message_id))


async def make_void(db: Session, server_id: int, day: date) -> None:
    await db.write(f"UPDATE posts SET is_void = TRUE WHERE {_ONE}", (server_id, str(day)))


async def note_picture_replaced(db: Session, server_id: int, day: date) -> None:
    await db.write(f"UPDATE posts SET pictured = 0 WHERE {_ONE}", (server_id, str(day)))


async def set_has_thread(db: Session, server_id: int, day: date) -> None:
    await db.write(f"UPDATE posts SET has_thread = TRUE WHERE {_ONE}", (server_id, str(day)))


async def threads_without(db: Session, player_id: int, since: date) -> list[StoredPost]:
    """List the posts since that day that show the player's Mini, and whose thread does not yet."""
    return await every(
        db,
        StoredPost,
        f"""{_POST} WHERE has_thread AND {_STANDS} AND (server_id, day) IN (
            SELECT servers.id, results.day
            FROM members CROSS JOIN servers CROSS JOIN results CROSS JOIN players
            WHERE members.player_id = $1 AND NOT has_left AND players.id = $1 AND {is_shown("servers.id")}
              AND servers.id = members.server_id AND has_threads AND servers.id NOT IN {DORMANT}
              AND results.server_id = servers.id AND results.day >= $2 AND contest = 'mini'
              AND results.player_id = $1 AND NOT struck)
            AND NOT EXISTS (
              SELECT 1 FROM message_names JOIN messages USING (kind, server_id, item_id)
              WHERE player_id = $1 AND kind = '{BATCH}' AND messages.channel_id = posts.message_id)""",
        player_id,
        str(since),
    )


async def open_batch(db: Session, server_id: int, day: date, thread_id: int) -> MessageKey:
    """Return the batch that is waiting to be sent to that thread, or else the key for the next."""
    first = _item_id(day) * BATCHES_A_DAY
    row = await db.row(
        f"""SELECT item_id, nonce IS NOT NULL AND channel_id = $4 FROM messages
            WHERE kind = '{BATCH}' AND server_id = $1 AND item_id BETWEEN $2 AND $3
            ORDER BY item_id DESC LIMIT 1""",
        (server_id, first, first + BATCHES_A_DAY - 1, thread_id),
    )
    return MessageKey(BATCH, server_id, row[0] + (not row[1]) if row else first)


async def has_refused(db: Session, server_id: int, thread_id: int) -> bool:
    """Tell whether a batch cannot be sent to that thread, because it is deleted or closed to the bot."""
    sql = f"""SELECT 1 FROM messages LEFT JOIN jobs USING (kind, server_id, item_id)
              WHERE kind = '{BATCH}' AND server_id = $1 AND channel_id = $2
                AND nonce IS NOT NULL AND (is_gone OR refused_code IS NOT NULL)"""
    return await db.row(sql, (server_id, thread_id)) is not None


def message_key(server_id: int, day: date) -> MessageKey:
    return MessageKey(KIND, server_id, _item_id(day))


async def drop_nameless(db: Session, server_id: int, keep: int) -> None:
    """Forget old posts that name nobody. Age is counted in posts, which no clock can hurry."""
    of_server = f"WHERE kind = '{KIND}' AND server_id = $1"
    await db.write(
        f"""DELETE FROM messages {of_server}
            AND item_id NOT IN (SELECT item_id FROM jobs {of_server})
            AND item_id NOT IN (SELECT item_id FROM message_names {of_server})
            AND item_id <= (
                SELECT {_ITEM_ID} FROM posts WHERE server_id = $1 ORDER BY day DESC LIMIT 1 OFFSET $2)""",
        (server_id, keep),
    )
    await db.write(
        f"""DELETE FROM posts WHERE server_id = $1
            AND {_ITEM_ID} NOT IN (SELECT item_id FROM messages {of_server})""",
        (server_id,),
    )


async def in_servers_of(db: Session, player_id: int, first: date, last: date = date.max) -> list[Found]:
    """List the posts of those days in each of the player's servers."""
    where = f"""kind = '{KIND}' AND server_id IN (SELECT server_id FROM members WHERE player_id = $1)
                AND item_id BETWEEN $2 AND $3"""
    return await messages.find(db, where, player_id, _item_id(first), _item_id(last))


async def counting(db: Session, player_id: int, server_id: int | None = None) -> list[Found]:
    """List the posts whose figures count the player: those of each day with a result, and of the next."""
    rows = await db.rows(
        """SELECT DISTINCT results.server_id, results.day FROM members CROSS JOIN posts CROSS JOIN results
           WHERE members.player_id = $1 AND members.server_id = coalesce($2, members.server_id)
             AND posts.server_id = members.server_id AND results.server_id = posts.server_id
             AND results.day = posts.day AND contest IN ('deal', 'mini') AND results.player_id = $1""",
        (player_id, server_id),
    )
    keys = {
        message_key(server, date.fromisoformat(day) + timedelta(days))
        for server, day in rows
        for days in (0, 1)
    }
    return [each for each in await in_servers_of(db, player_id, date.min) if each.key in keys] if keys else []


async def in_server(db: Session, server_id: int, first: date) -> list[Found]:
    """List a server's posts since that day."""
    where = f"kind = '{KIND}' AND server_id = $1 AND item_id >= $2"
    return await messages.find(db, where, server_id, _item_id(first))


async def of_deal(db: Session, deal: int) -> list[Found]:
    where = f"kind = '{KIND}' AND item_id IN (SELECT {_ITEM_ID} FROM dailies WHERE deal = $1)"
    return await messages.find(db, where, deal)


def _item_id(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day
