"""A database as its operator sees it: something to create, examine, back up and restore."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from data.address import Address, PostgresUrl
from data.database import Database
from data.errors import UnusableDatabase
from data.sqlite.file import SqliteFile

if TYPE_CHECKING:
    from data.postgres.hosted import PostgresServer


class Storage(Protocol):
    stem: Path  # automatic copies and lock files are named after this, and some lie beside it

    def format(self) -> int:
        """Return the format, or 0 if there is no database yet. Change nothing."""

    def examine(self) -> int:
        """Check that `prepare` would accept the database, and return its format. Change nothing."""

    def prepare(self) -> None:
        """Create or migrate the database, once, however many processes try."""

    async def connect(self) -> Database: ...

    def in_use(self) -> AbstractContextManager[None]:
        """Hold the lock that keeps a restore from beginning. Every bot process holds it."""

    def back_up(
        self, target: Path, *, overwrite: bool = False, is_cancelled: Callable[[], bool] = bool
    ) -> None:
        """Copy the database to an SQLite file, even while the bot runs. It appears whole or not at all."""

    def restore(self, backup: Path, now: datetime) -> Path | None:
        """Put the backup in the database's place, and say where the old contents went."""


def storage_at(address: Address, folder: Path = Path()) -> Storage:
    """Return the storage at an address. `folder` takes the automatic copies of a PostgreSQL database."""
    return server_at(address, folder) if isinstance(address, PostgresUrl) else SqliteFile(address)


def server_at(url: PostgresUrl, folder: Path = Path()) -> "PostgresServer":
    if not find_spec("asyncpg"):
        raise UnusableDatabase('PostgreSQL needs its extra. In the clone, run `pip install ".[postgres]"`.')
    from data.postgres.hosted import PostgresServer

    return PostgresServer(url, folder)


async def open_database(address: Address) -> Database:
    """Connect, after creating or migrating the database if it needs that."""
    storage = storage_at(address)
    await asyncio.to_thread(storage.prepare)
    return await storage.connect()
