"""The bot's processes, as each last described itself."""

from typing import NamedTuple

from data.database import Session
from data.records import columns, every, slots


class StoredProcess(NamedTuple):
    id: int
    name: str
    shard_count: int
    shard_ids: str
    servers: int
    solver_queue: int
    ailing: str
    backup_failure: str | None
    beats: int = 0
    seen_at: int = 0


_SAVE = f"""
    INSERT INTO processes ({columns(StoredProcess)}) VALUES ({slots(len(StoredProcess._fields))})
    ON CONFLICT (id) DO UPDATE
    SET {", ".join(f"{field} = excluded.{field}" for field in StoredProcess._fields[1:])}
"""


async def listed(db: Session) -> list[StoredProcess]:
    return await every(db, StoredProcess, f"SELECT {columns(StoredProcess)} FROM processes ORDER BY name")


async def save(db: Session, process: StoredProcess) -> None:
    await db.write(_SAVE, process)


async def remove(db: Session, process_id: int) -> None:
    await db.write("DELETE FROM processes WHERE id = $1", (process_id,))
