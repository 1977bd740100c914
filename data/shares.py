"""The results that players have shown to channels."""

from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.records import one


class StoredShare(NamedTuple):
    player_id: int
    text: str


EXPORT = [Section("shares", "message_id, server_id, text", "shares WHERE player_id = $1")]


async def add(db: Session, message_id: int, player_id: int, server_id: int | None, text: str) -> None:
    sql = "INSERT INTO shares SELECT $1, id, $3, $4 FROM players WHERE id = $2 ON CONFLICT DO NOTHING"
    await db.write(sql, (message_id, player_id, server_id, text))


async def if_shown(db: Session, message_id: int) -> StoredShare | None:
    """Give None if its player is deleted, hidden or gone. Sharing is a choice, so Rankings off leaves it."""
    return await one(
        db,
        StoredShare,
        """SELECT player_id, text FROM shares WHERE message_id = $1
           AND (server_id IS NULL OR (server_id, player_id) NOT IN (
               SELECT server_id, player_id FROM hidden_members WHERE player_id = shares.player_id UNION ALL
               SELECT server_id, player_id FROM members WHERE player_id = shares.player_id AND has_left))""",
        message_id,
    )


async def forget_server(db: Session, server_id: int) -> None:
    await db.write("DELETE FROM shares WHERE server_id = $1", (server_id,))
