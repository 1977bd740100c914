"""A database as its operator sees it: something to create, examine, back up and restore."""

import asyncio
from collections.abc import Callable, Sequence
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
        """0 if there is no database yet. Changes nothing."""

    def examine(self) -> int:
        """The format, once it is shown that `prepare` would accept the database. Changes nothing."""

    def prepare(self, scripts: Sequence[str] | None = None) -> None:
        """Create or migrate the database, once, however many processes try."""

    async def connect(self) -> Database: ...

    def in_use(self) -> AbstractContextManager[None]:
        """Held by every bot process, so that no restore can begin."""

    def back_up(
        self, target: Path, *, overwrite: bool = False, is_called_off: Callable[[], bool] = bool
    ) -> None:
        """Safe while the bot runs. The target, an SQLite file in either case, appears whole or not at all."""

    def restore(self, backup: Path, now: datetime) -> Path | None:
        """Put the backup in the database's place, and say where the old contents went."""


def storage_at(address: Address, folder: Path = Path()) -> Storage:
    """`folder` takes the automatic copies of a database that has no folder of its own."""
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
