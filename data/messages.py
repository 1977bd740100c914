"""The public messages that the bot keeps up to date, and whom they name."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from data.database import Session
from data.exports import numbered
from data.jobs import ONE, JobKey
from data.records import every, numbers, one

MessageKey = JobKey  # a message shares its key with the job that updates it


class StoredMessage(NamedTuple):
    channel_id: int | None
    message_id: int | None
    reply_to: int | None
    is_gone: bool
    unanswered_at: int | None
    nonce: str | None  # None unless the bot has yet to send it
    first_sent_at: int | None
    fingerprints: str | None
    is_reachable: bool  # through its channel, which takes being in its server


class Found(NamedTuple):
    kind: str
    server_id: int
    item_id: int
    active_at: int | None
    is_unsent: bool

    @property
    def key(self) -> MessageKey:
        return MessageKey(self.kind, self.server_id, self.item_id)


ERASED = "erased"  # the kind of a message whose server's data has been deleted
REPLACED = "replaced"  # the kind of a message that a newer one has replaced, and that is to be deleted
_IS_REACHABLE = "(server_id = 0 OR server_id IN (SELECT id FROM joined_servers))"
_NOT_SENDING = (
    "reply_to = NULL, unanswered_at = NULL, first_sent_at = NULL, fingerprints = NULL, is_gone = FALSE"
)

EXPORT = [numbered("messages_naming", "kind, server_id, item_id", "message_names")]


async def get(db: Session, key: MessageKey) -> StoredMessage | None:
    sql = f"""SELECT channel_id, message_id, reply_to, is_gone, unanswered_at, nonce, first_sent_at,
                     fingerprints, {_IS_REACHABLE} FROM messages WHERE {ONE}"""
    return await one(db, StoredMessage, sql, *key)


async def add(db: Session, key: MessageKey) -> None:
    sql = "INSERT INTO messages (kind, server_id, item_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await db.write(sql, key)


async def set_to_send(db: Session, key: MessageKey, channel_id: int, now: int) -> None:
    await db.write(
        f"""UPDATE messages SET channel_id = $4, message_id = NULL, nonce = $5, active_at = $6, {_NOT_SENDING}
            WHERE {ONE}""",
        (*key, channel_id, secrets.token_hex(12), now),
    )


async def locate(db: Session, key: MessageKey, channel_id: int, message_id: int, now: int) -> bool:
    """Note where a message is, and tell whether that is news."""
    rows = await db.write(
        f"""UPDATE messages SET channel_id = $4, message_id = $5, nonce = NULL, active_at = $6, {_NOT_SENDING}
            WHERE {ONE} AND coalesce(message_id, 0) != $5 RETURNING 1""",
        (*key, channel_id, message_id, now),
    )
    return bool(rows)


async def note_replying(db: Session, key: MessageKey, channel_id: int, interaction_id: int, now: int) -> None:
    sql = (
        f"UPDATE messages SET channel_id = $4, reply_to = $5, unanswered_at = $6, active_at = $6 WHERE {ONE}"
    )
    await db.write(sql, (*key, channel_id, interaction_id, now))


async def note_request(db: Session, key: MessageKey, at: int) -> None:
    await db.write(f"UPDATE messages SET unanswered_at = $4 WHERE {ONE}", (*key, at))


async def note_sending(db: Session, key: MessageKey, at: int, fingerprints: str) -> bool:
    """Note a try at sending. Return False if the message is no longer wanted."""
    sql = f"""UPDATE messages SET unanswered_at = $4, first_sent_at = coalesce(first_sent_at, $4),
                                  fingerprints = $5 WHERE {ONE} RETURNING 1"""
    return bool(await db.write(sql, (*key, at, fingerprints)))


async def note_answer(
    db: Session, key: MessageKey, asked_at: int, unanswered_at: int | None, active_at: int | None
) -> None:
    sql = f"""UPDATE messages SET unanswered_at = $5, active_at = coalesce($6, active_at)
              WHERE {ONE} AND unanswered_at = $4"""
    await db.write(sql, (*key, asked_at, unanswered_at, active_at))


async def set_gone(db: Session, key: MessageKey, message_id: int | None) -> bool:
    """Note that a message is gone, unless another has taken its place. Tell whether that is news."""
    sql = f"""UPDATE messages SET is_gone = TRUE
              WHERE {ONE} AND coalesce(message_id, 0) = $4 AND NOT is_gone RETURNING 1"""
    return bool(await db.write(sql, (*key, message_id or 0)))


async def set_channel_gone(db: Session, server_id: int, channel_id: int) -> list[MessageKey]:
    sql = """UPDATE messages SET is_gone = TRUE WHERE server_id = $1 AND channel_id = $2 AND NOT is_gone
             RETURNING kind, server_id, item_id"""
    return [MessageKey(*row) for row in await db.write(sql, (server_id, channel_id))]


async def ids_in_channel(db: Session, server_id: int, channel_id: int) -> list[int]:
    sql = (
        "SELECT message_id FROM messages WHERE server_id = $1 AND channel_id = $2 AND message_id IS NOT NULL"
    )
    return await numbers(db, sql, server_id, channel_id)


async def names(db: Session, key: MessageKey) -> list[int]:
    return await numbers(db, f"SELECT player_id FROM message_names WHERE {ONE}", *key)


async def add_names(db: Session, key: MessageKey, player_ids: Iterable[int]) -> None:
    if rows := [(*key, player_id) for player_id in player_ids]:
        await db.write_many(
            f"""INSERT INTO message_names SELECT kind, server_id, item_id, id FROM messages, players
                WHERE {ONE} AND id = $4 ON CONFLICT DO NOTHING""",
            rows,
        )


async def find(db: Session, where: str, *values: object) -> list[Found]:
    """List the messages that meet an SQL condition, and are not gone."""
    sql = f"""SELECT kind, server_id, item_id, active_at, nonce IS NOT NULL FROM messages
              WHERE NOT is_gone AND {where}"""
    return await every(db, Found, sql, *values)


async def naming(db: Session, player_id: int, server_id: int | None = None) -> list[Found]:
    where = """(kind, server_id, item_id) IN (
                   SELECT kind, server_id, item_id FROM message_names
                   WHERE player_id = $1 AND server_id = coalesce($2, server_id))"""
    return await find(db, where, player_id, server_id)


async def drop(db: Session, key: MessageKey) -> None:
    await db.write(f"DELETE FROM messages WHERE {ONE}", key)


async def forget_server(db: Session, server_id: int) -> list[Found]:
    """Forget a server's messages, and list those to erase: any that names anyone, if the bot is there."""
    await db.write(
        f"""INSERT INTO messages (kind, server_id, item_id, channel_id, message_id, active_at, unanswered_at,
                                  nonce, first_sent_at, fingerprints, reply_to)
            SELECT '{ERASED}', server_id, coalesce(message_id, item_id), channel_id, message_id, active_at,
                   unanswered_at, nonce, first_sent_at, fingerprints, reply_to
            FROM messages
            WHERE server_id = $1 AND coalesce(message_id, unanswered_at) IS NOT NULL AND NOT is_gone
              AND (kind, item_id) IN (SELECT kind, item_id FROM message_names WHERE server_id = $1)
            ON CONFLICT DO NOTHING""",
        (server_id,),
    )
    await db.write(
        f"""DELETE FROM messages
            WHERE server_id = $1 AND NOT (kind IN ('{ERASED}', '{REPLACED}') AND {_IS_REACHABLE})""",
        (server_id,),
    )
    return await find(db, "server_id = $1", server_id)
