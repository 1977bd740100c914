"""Whether the open database still works."""

import asyncio
from pathlib import Path

from data.database import Database
from data.errors import StorageError
from data.schema import APPLICATION_ID


async def takes_writes(db: Database, path: Path) -> bool:
    """Rewrites a value with itself, since reads go on working on a full disk or under a stuck lock."""
    try:
        await db.write(f"PRAGMA application_id = {APPLICATION_ID}")
    except (StorageError, ValueError):  # aiosqlite's word for a closed connection
        return False
    # Writes to a file that has been deleted succeed, and are lost.
    return await asyncio.to_thread(path.is_file)
