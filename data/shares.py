"""The results that players have shown to channels."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.members import name_in
from data.records import columns, one, slots


class StoredShare(NamedTuple):
    player_id: int
    text: str


class StoredQueuedShare(NamedTuple):
    player_id: int
    name: str | None
    text: str
    language: str
    contest: str | None
    day: date | None


class NewQueuedShare(NamedTuple):
    id: int
    player_id: int
    server_id: int
    text: str
    language: str
    contest: str | None
    day: str | None


EXPORT = [
    Section("shares", "id, server_id, text", "shares WHERE player_id = $1"),
    Section(
        "queued_shares", "id, server_id, text, language, contest, day", "queued_shares WHERE player_id = $1"
    ),
]
_IS_SHOWN = """(server_id IS NULL OR (server_id, player_id) NOT IN (
    SELECT server_id, player_id FROM hidden_members WHERE player_id = shares.player_id UNION ALL
    SELECT server_id, player_id FROM members WHERE player_id = shares.player_id AND has_left))"""


async def add(db: Session, share_id: int, player_id: int, server_id: int | None, text: str) -> None:
    sql = "INSERT INTO shares SELECT $1, id, $3, $4 FROM players WHERE id = $2 ON CONFLICT DO NOTHING"
    await db.write(sql, (share_id, player_id, server_id, text))


async def if_shown(db: Session, share_id: int) -> StoredShare | None:
    """Return a share, unless its player is deleted, hidden or gone. Rankings off does not hide it."""
    sql = f"SELECT player_id, text FROM shares WHERE id = $1 AND {_IS_SHOWN}"
    return await one(db, StoredShare, sql, share_id)


async def add_queued(db: Session, share: NewQueuedShare) -> None:
    await db.write(
        f"INSERT INTO queued_shares ({columns(NewQueuedShare)}) VALUES ({slots(len(share))})", share
    )


async def queued_if_shown(db: Session, share_id: int) -> StoredQueuedShare | None:
    sql = f"""SELECT player_id, {name_in("shares.server_id")}, text, shares.language, contest, day
              FROM queued_shares AS shares JOIN players ON players.id = player_id
              WHERE shares.id = $1 AND {_IS_SHOWN}"""
    return await one(db, StoredQueuedShare, sql, share_id)


async def drop_queued_if_unranked(db: Session, player_id: int) -> None:
    """Turning Rankings off takes a player out of the threads. They may still choose to share afterwards."""
    unranked = "SELECT id FROM players WHERE id = $1 AND NOT is_ranked"
    await db.write(f"DELETE FROM queued_shares WHERE player_id IN ({unranked})", (player_id,))


async def forget_server(db: Session, server_id: int) -> None:
    for table in ("shares", "queued_shares"):
        await db.write(f"DELETE FROM {table} WHERE server_id = $1", (server_id,))
