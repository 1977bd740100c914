"""Each server's settings and last failure, and which servers have the bot."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import columns, numbers, one, slots


class Choices(NamedTuple):
    """A server's admins have set these."""

    id: int
    channel_id: int
    hour: int
    role_id: int | None
    champion_role_id: int | None
    zone: str | None
    first_day: str | None
    language: str | None
    stopped: bool
    paused: bool
    lost_role: str | None
    made_role_id: int | None
    made_champion_role_id: int | None
    is_role_allowed: bool
    is_champion_role_allowed: bool
    has_threads: bool


class StoredServer(NamedTuple):
    id: int
    channel_id: int
    hour: int
    role_id: int | None
    champion_role_id: int | None
    zone: str | None
    first_day: date | None
    language: str | None
    stopped: bool
    paused: bool
    lost_role: str | None
    made_role_id: int | None
    made_champion_role_id: int | None
    is_role_allowed: bool
    is_champion_role_allowed: bool
    has_threads: bool
    failure: str | None
    failed_at: int | None


_SERVER = f"SELECT {columns(StoredServer)} FROM servers"
_OF_A_SERVER = "posts members hidden_members results totals titles uncounted spared_server_days whole_periods"


async def get(db: Session, server_id: int) -> StoredServer | None:
    return await one(db, StoredServer, f"{_SERVER} WHERE id = $1", server_id)


async def save(db: Session, choices: Choices) -> None:
    changes = ", ".join(f"{name} = excluded.{name}" for name in Choices._fields[1:])
    await db.write(
        f"""INSERT INTO servers ({columns(Choices)}) VALUES ({slots(len(choices))})
            ON CONFLICT (id) DO UPDATE SET {changes},
                refusals = CASE WHEN excluded.paused THEN servers.refusals ELSE 0 END""",
        choices,
    )


async def note_failure(
    db: Session, server_id: int, failure: str, at: int, refused: bool, pause_at: int
) -> None:
    await db.write(
        """UPDATE servers SET failure = $2, failed_at = $3, refusals = refusals + $4,
                              paused = refusals + $4 >= $5
           WHERE id = $1""",
        (server_id, failure, at, int(refused), pause_at),
    )


async def note_success(db: Session, server_id: int) -> None:
    await db.write("UPDATE servers SET refusals = 0 WHERE id = $1", (server_id,))


async def joined(db: Session) -> list[int]:
    return await numbers(db, "SELECT id FROM joined_servers")


async def has_joined(db: Session, server_id: int) -> bool:
    return await db.row("SELECT 1 FROM joined_servers WHERE id = $1", (server_id,)) is not None


async def add_joined(db: Session, server_ids: Iterable[int]) -> None:
    await db.write_many(
        "INSERT INTO joined_servers VALUES ($1) ON CONFLICT DO NOTHING", list(zip(server_ids))
    )


async def forget(db: Session, server_id: int) -> None:
    """Delete a server's rows. Where the bot still is, who holds its role is kept until it is taken back."""
    await db.write(
        "DELETE FROM role_holders WHERE server_id = $1 AND server_id NOT IN (SELECT id FROM joined_servers)",
        (server_id,),
    )
    for table in ("servers", "dormant_servers"):
        await db.write(f"DELETE FROM {table} WHERE id = $1", (server_id,))
    for table in _OF_A_SERVER.split():
        await db.write(f"DELETE FROM {table} WHERE server_id = $1", (server_id,))
    await db.write("UPDATE seats SET server_id = NULL WHERE server_id = $1", (server_id,))
    await db.write("UPDATE games SET server_id = NULL, shared_in = NULL WHERE server_id = $1", (server_id,))
    await db.write("UPDATE games SET started_in = NULL WHERE started_in = $1", (server_id,))
