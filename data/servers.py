"""Each server's settings for the daily post, and which servers have the bot."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import columns, numbers, one


class StoredServer(NamedTuple):
    id: int
    channel_id: int
    hour: int
    role_id: int | None
    paused: bool
    failure: str | None
    failed_at: int | None


async def get(db: Session, server_id: int) -> StoredServer | None:
    return await one(
        db, StoredServer, f"SELECT {columns(StoredServer)} FROM servers WHERE id = $1", server_id
    )


async def save(db: Session, server_id: int, channel_id: int, hour: int, role_id: int | None) -> None:
    await db.write(
        """INSERT INTO servers (id, channel_id, hour, role_id) VALUES ($1, $2, $3, $4)
           ON CONFLICT (id) DO UPDATE SET channel_id = excluded.channel_id, hour = excluded.hour,
                                          role_id = excluded.role_id, refusals = 0, paused = FALSE""",
        (server_id, channel_id, hour, role_id),
    )


async def stop(db: Session, server_id: int) -> None:
    """The ledger stays, so that stopping and starting again cannot post a day twice."""
    await db.write("DELETE FROM servers WHERE id = $1", (server_id,))


async def due(db: Session, day: date, hour: int) -> list[int]:
    return await numbers(
        db,
        """SELECT id FROM servers LEFT JOIN posts ON server_id = id AND day = $1
           WHERE hour <= $2 AND NOT paused
             AND (message_id IS NULL OR posts.channel_id != servers.channel_id)""",
        str(day),
        hour,
    )


async def note_failure(
    db: Session, server_id: int, reason: str, at: int, refused: bool, pause_at: int
) -> None:
    await db.write(
        """UPDATE servers SET failure = $2, failed_at = $3, refusals = refusals + $4,
                              paused = refusals + $4 >= $5
           WHERE id = $1""",
        (server_id, reason, at, int(refused), pause_at),
    )


async def note_success(db: Session, server_id: int) -> None:
    await db.write("UPDATE servers SET refusals = 0 WHERE id = $1", (server_id,))


async def joined(db: Session) -> list[int]:
    return await numbers(db, "SELECT id FROM joined_servers")


async def add_joined(db: Session, server_ids: Iterable[int]) -> None:
    await db.write_many(
        "INSERT INTO joined_servers VALUES ($1) ON CONFLICT DO NOTHING", list(zip(server_ids))
    )


async def forget(db: Session, server_id: int) -> None:
    for table in ("servers", "joined_servers"):
        await db.write(f"DELETE FROM {table} WHERE id = $1", (server_id,))
    for table in ("posts", "members", "hidden_members"):
        await db.write(f"DELETE FROM {table} WHERE server_id = $1", (server_id,))
    await db.write("UPDATE games SET server_id = NULL, shared_in = NULL WHERE server_id = $1", (server_id,))
