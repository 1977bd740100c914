"""The public messages that the bot keeps up to date, and whom they name."""

from collections.abc import Iterable
from typing import NamedTuple

from data.database import Session
from data.exports import numbered
from data.records import columns, every, one


class MessageKey(NamedTuple):
    kind: str
    server_id: int  # 0 outside any server
    item_id: int


class Pending(NamedTuple):
    server_id: int
    item_id: int
    due_at: int
    is_reachable: bool  # through its channel, which takes being in its server


class Claim(NamedTuple):
    channel_id: int
    message_id: int | None  # None while it is queued
    changes: int
    failures: int


ONE = "kind = $1 AND server_id = $2 AND item_id = $3"
_IS_REACHABLE = "(server_id = 0 OR server_id IN (SELECT id FROM joined_servers))"
ERASED = "erased"  # the kind of a message whose server's data has been deleted
REPLACED = "replaced"  # the kind of a message that a newer one has replaced, and that is to be deleted
_NAMED = (
    "(kind, server_id, item_id) IN (SELECT kind, server_id, item_id FROM outbox_names WHERE player_id = $1)"
)

EXPORT = [numbered("messages_naming", "kind, server_id, item_id", "outbox_names")]


async def add(db: Session, key: MessageKey) -> None:
    await db.write(
        "INSERT INTO outbox (kind, server_id, item_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", key
    )


async def queue(db: Session, key: MessageKey, channel_id: int) -> None:
    await db.write(
        """INSERT INTO outbox (kind, server_id, item_id, channel_id, is_queued) VALUES ($1, $2, $3, $4, TRUE)
           ON CONFLICT DO NOTHING""",
        (*key, channel_id),
    )


async def schedule(db: Session, key: MessageKey, at: int) -> None:
    await db.write(f"UPDATE outbox SET due_at = $4 WHERE {ONE} AND due_at IS NULL", (*key, at))


async def locate(db: Session, key: MessageKey, channel_id: int, message_id: int, now: int) -> None:
    await db.write(
        f"""UPDATE outbox SET channel_id = $4, message_id = $5, sent_at = $6,
                              is_refused = FALSE, failures = 0, is_queued = FALSE
            WHERE {ONE} AND coalesce(message_id, 0) != $5""",
        (*key, channel_id, message_id, now),
    )


async def is_located(db: Session, key: MessageKey) -> bool:
    return await db.row(f"SELECT 1 FROM outbox WHERE {ONE} AND message_id IS NOT NULL", key) is not None


async def add_names(db: Session, key: MessageKey, player_ids: Iterable[int]) -> None:
    await db.write_many(
        f"""INSERT INTO outbox_names SELECT kind, server_id, item_id, id FROM outbox, players
            WHERE {ONE} AND id = $4 ON CONFLICT DO NOTHING""",
        [(*key, player_id) for player_id in player_ids],
    )


async def mark_where(db: Session, where: str, *values: object, even_if_refused: bool = False) -> set[str]:
    """Mark messages as out of date, and give their kinds. One that is being retried keeps its time."""
    retry = ", is_refused = FALSE" if even_if_refused else ""
    sql = f"""UPDATE outbox SET due_at = CASE WHEN failures > 0 THEN due_at ELSE 0 END,
                                changes = changes + 1{retry}
              WHERE {where} RETURNING kind"""
    return {row[0] for row in await db.write(sql, values)}


async def mark(db: Session, key: MessageKey, *, even_if_refused: bool = False) -> set[str]:
    return await mark_where(db, ONE, *key, even_if_refused=even_if_refused)


async def mark_naming(db: Session, player_id: int, server_id: int | None) -> set[str]:
    """Taking a name off is worth another try, even at a message whose last edit was refused."""
    where = f"{_NAMED} AND server_id = coalesce($2, server_id)"
    return await mark_where(db, where, player_id, server_id, even_if_refused=True)


async def pending(db: Session, kind: str, sent_since: int, until: int) -> list[Pending]:
    """List those that are failing, or out of date by then. Of the unreachable, list only recent ones."""
    sql = f"""SELECT server_id, item_id, due_at, {_IS_REACHABLE} FROM outbox
              WHERE kind = $1 AND due_at IS NOT NULL AND (due_at <= $3 OR failures > 0)
                AND (message_id IS NOT NULL OR is_queued) AND NOT is_refused
                AND ({_IS_REACHABLE} OR sent_at > $2) ORDER BY item_id"""
    return await every(db, Pending, sql, kind, sent_since, until)


async def claim(db: Session, key: MessageKey) -> Claim | None:
    return await one(
        db, Claim, f"SELECT {columns(Claim)} FROM outbox WHERE {ONE} AND due_at IS NOT NULL", *key
    )


async def finish(db: Session, key: MessageKey, changes: int, next_at: int | None) -> None:
    sql = f"""UPDATE outbox SET failures = 0, is_queued = is_queued AND changes != $4,
                                due_at = CASE WHEN changes = $4 THEN CAST($5 AS BIGINT) ELSE 0 END
              WHERE {ONE}"""
    await db.write(sql, (*key, changes, next_at))


async def put_off(db: Session, key: MessageKey, until: int) -> None:
    await db.write(f"UPDATE outbox SET failures = failures + 1, due_at = $4 WHERE {ONE}", (*key, until))


async def refuse(db: Session, key: MessageKey) -> None:
    await db.write(f"UPDATE outbox SET is_refused = TRUE, failures = 0, due_at = NULL WHERE {ONE}", key)


async def drop(db: Session, key: MessageKey) -> None:
    await db.write(f"DELETE FROM outbox WHERE {ONE}", key)


async def forget_server(db: Session, server_id: int) -> None:
    """Where the bot still is, each message that names anyone is kept, by its id alone, until it is erased."""
    await db.write(
        f"""INSERT INTO outbox (kind, server_id, item_id, channel_id, message_id, due_at)
            SELECT '{ERASED}', server_id, message_id, channel_id, message_id, 0 FROM outbox
            WHERE server_id = $1 AND message_id IS NOT NULL
              AND EXISTS (SELECT 1 FROM outbox_names AS names WHERE names.kind = outbox.kind
                          AND names.server_id = $1 AND names.item_id = outbox.item_id)
            ON CONFLICT DO NOTHING""",
        (server_id,),
    )
    sql = f"DELETE FROM outbox WHERE server_id = $1 AND NOT (kind = '{ERASED}' AND {_IS_REACHABLE})"
    await db.write(sql, (server_id,))
