"""Recognising a PostgreSQL database as ours, and bringing it up to date."""

from __future__ import annotations

from collections.abc import Sequence
from importlib.resources import files

import asyncpg

from data.address import PostgresUrl
from data.errors import UnusableDatabase
from data.postgres.connect import IN_USE, UPGRADING
from data.schema import refuse_if_newer

BASELINE_FORMAT = 2
MARKER = "CREATE TABLE bastion_format (version INTEGER NOT NULL); INSERT INTO bastion_format VALUES (0);"
_OLDEST_SERVER = 15
# A host's own extensions may have put tables there.
_TABLES = """
    SELECT relname FROM pg_class
    WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())
      AND relkind IN ('r', 'p') AND oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
"""


async def tables_in(connection: asyncpg.Connection) -> set[str]:
    return {row[0] for row in await connection.fetch(_TABLES)}


async def format_of(connection: asyncpg.Connection, url: PostgresUrl, newest: int) -> int:
    """Return the database's format, or 0 if it is blank."""
    if (server := connection.get_server_version().major) < _OLDEST_SERVER:
        raise UnusableDatabase(f"Bastion needs PostgreSQL {_OLDEST_SERVER} or newer. {url} is on {server}.")
    if not (tables := await tables_in(connection)):
        return 0
    if "bastion_format" not in tables:
        raise UnusableDatabase(f"{url} has another program's tables. Give Bastion an empty database.")
    version: int = await connection.fetchval("SELECT version FROM bastion_format")
    refuse_if_newer(url, version, newest)
    return version


async def lock_format(connection: asyncpg.Connection, url: PostgresUrl, newest: int) -> int:
    """Return the format, and keep other processes from changing it until this transaction ends."""
    await connection.execute(f"SELECT pg_advisory_xact_lock({UPGRADING})")
    return await format_of(connection, url, newest)


async def lock_out_bots(connection: asyncpg.Connection) -> bool:
    """Tell whether no bot is connected. If so, none can connect until this transaction ends."""
    try:
        # The server takes a moment to notice that a bot has stopped.
        await connection.execute(
            f"SET LOCAL lock_timeout = '500ms'; SELECT pg_advisory_xact_lock({IN_USE}); RESET lock_timeout"
        )
    except asyncpg.LockNotAvailableError:
        return False
    return True


async def migrate(connection: asyncpg.Connection, scripts: Sequence[str], version: int) -> None:
    if not version:
        await connection.execute(MARKER + files("data.postgres").joinpath("baseline.sql").read_text("utf-8"))
    for script in scripts[version or BASELINE_FORMAT :]:
        await connection.execute(script)
    await connection.execute("UPDATE bastion_format SET version = $1", len(scripts))
