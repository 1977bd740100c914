"""Each server's settings, when its post is next due, and which servers have the bot."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.expiry import DORMANT
from data.records import columns, every, numbers, one, slots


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
    revision: int
    planned_at: int


_SERVER = f"SELECT {columns(StoredServer)} FROM servers"
# Two searches, so that each can use its index and an idle schedule reads no server.
DUE = """(SELECT id FROM servers WHERE NOT paused AND NOT stopped AND due_at <= $1 UNION ALL
          SELECT id FROM servers WHERE NOT paused AND NOT stopped AND planned_at > $1)"""
_OF_A_SERVER = "posts members hidden_members results totals titles uncounted spared_server_days whole_periods"


async def get(db: Session, server_id: int) -> StoredServer | None:
    return await one(db, StoredServer, f"{_SERVER} WHERE id = $1", server_id)


async def save(db: Session, choices: Choices) -> None:
    changes = ", ".join(f"{name} = excluded.{name}" for name in Choices._fields[1:])
    await db.write(
        f"""INSERT INTO servers ({columns(Choices)}) VALUES ({slots(len(choices))})
            ON CONFLICT (id) DO UPDATE SET {changes}, due_at = 0, crown_at = 0,
                revision = servers.revision + 1,
                refusals = CASE WHEN excluded.paused THEN servers.refusals ELSE 0 END""",
        choices,
    )


async def stop(db: Session, server_id: int) -> None:
    await db.write("UPDATE servers SET stopped = TRUE WHERE id = $1", (server_id,))


async def due(db: Session, now: int) -> list[StoredServer]:
    """List the servers that may be owed a post."""
    return await every(db, StoredServer, f"{_SERVER} WHERE id IN {DUE} AND id NOT IN {DORMANT}", now)


async def crowns_due(db: Session, now: int, horizon: int) -> list[int]:
    """One that is due beyond the horizon was planned by a clock that ran ahead."""
    select = f"SELECT id FROM servers WHERE champion_role_id IS NOT NULL AND id NOT IN {DORMANT} AND crown_at"
    return await numbers(db, f"{select} <= $1 UNION ALL {select} > $2", now, horizon)


async def plan_crown(db: Session, server_id: int, at: int) -> None:
    sql = "UPDATE servers SET crown_at = $2 WHERE id = $1 AND champion_role_id IS NOT NULL"
    await db.write(sql, (server_id, at))


async def plan(db: Session, now: int, plans: Iterable[tuple[StoredServer, int]]) -> None:
    """Set when each server is next due, unless its settings have changed since they were read."""
    await db.write_many(
        "UPDATE servers SET due_at = $3, planned_at = $4 WHERE id = $1 AND revision = $2",
        [(server.id, server.revision, due_at, now) for server, due_at in plans],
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


async def add_joined(db: Session, server_ids: Iterable[int]) -> None:
    await db.write_many(
        "INSERT INTO joined_servers VALUES ($1) ON CONFLICT DO NOTHING", list(zip(server_ids))
    )


async def forget(db: Session, server_id: int) -> None:
    """Where the bot still is, it keeps note of whom it gave a role until it has taken the role back."""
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
