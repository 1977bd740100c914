"""The connections to SQLite, and the rules for sharing them."""

from __future__ import annotations

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from data.database import Database, Row, Session, Values
from data.errors import DatabaseBusy, StorageError
from data.sqlite.batches import Batches, named, run_on_connection_thread
from data.sqlite.codes import storage_error
from data.sqlite.copies import lenient_text
from data.sqlite.upgrading import APPLICATION_ID

# How long a write waits for another process, which leaves time to tell the player within Discord's 3 s.
_BUSY_TIMEOUT = 1.0
# Our own writes queue for as long as they keep moving, unless the disk itself has hung.
_LONGEST_QUEUE = 10.0


class _Connection(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, values: Values = ()) -> list[Row]:
        try:
            return list(await self._connection.execute_fetchall(sql, named(values)))
        except sqlite3.Error as error:
            raise storage_error(error) from error

    async def write_many(self, sql: str, rows: Iterable[Values]) -> None:
        try:
            await run_on_connection_thread(
                self._connection, _run_many, sql, [named(values) for values in rows]
            )
        except sqlite3.Error as error:
            raise storage_error(error) from error


def _run_many(connection: sqlite3.Connection, sql: str, rows: list[dict[str, Any]]) -> None:
    """Run a statement for each row of values."""
    # A cursor that was freed later would reset a statement that another write may be using.
    connection.executemany(sql, rows).close()


class SqliteDatabase(Database):
    """An SQLite file on three connections, so a tap's read waits for no write, and neither for a report."""

    def __init__(self, path: Path, connections: Sequence[aiosqlite.Connection]) -> None:
        reader, reports, writer = self._connections = connections
        self.reports = _Connection(reports)
        self._writer = _Connection(writer)
        self._path = path
        # Coroutines share a connection's transaction, so only one may write at a time.
        self._write_lock = asyncio.Lock()
        self._writes = Batches(writer, self._turn_to_write)
        read_lock = asyncio.Lock()
        self._reads = Batches(reader, lambda: read_lock)

    @staticmethod
    async def connect(path: Path) -> SqliteDatabase:
        async with AsyncExitStack() as opened:
            connections = []
            for _ in range(3):
                connection = await opened.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_TIMEOUT)
                )
                connection.row_factory = sqlite3.Row
                connection.text_factory = lenient_text
                # NORMAL survives any crash of the process; a power cut can cost the last moves.
                await connection.executescript(
                    "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
                    "PRAGMA journal_size_limit = 16777216;"
                )
                connections.append(connection)
            opened.pop_all()
        return SqliteDatabase(path, connections)

    async def takes_writes(self) -> bool:
        try:
            await self.write(f"PRAGMA application_id = {APPLICATION_ID}")
        except (StorageError, ValueError):  # aiosqlite's word for a closed connection
            return False
        # Writes to a file that has been deleted succeed, and are lost.
        return await asyncio.to_thread(self._path.is_file)

    async def size(self) -> int:
        rows = await self.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(rows[0][0])

    async def close(self) -> None:
        for connection in self._connections:
            await connection.close()

    async def rows(self, sql: str, values: Values = ()) -> list[Row]:
        return await self._reads.run(sql, values)

    async def write(self, sql: str, values: Values = ()) -> list[Row]:
        return await self._writes.run(sql, values)

    @asynccontextmanager
    async def transaction(
        self, key: int | None = None, server_id: int | None = None
    ) -> AsyncIterator[Session]:
        """Begin a transaction. SQLite runs one at a time, whatever their keys."""
        async with self._turn_to_write():
            try:
                await self._writer.write("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.write("COMMIT")
            except BaseException as error:
                self._writes.lockouts += isinstance(error, DatabaseBusy)
                # A cancelled await still runs its statement, so even BEGIN may need undoing.
                await self._writer._connection.rollback()
                raise

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[None]:
        """Wait for the writer. When one write gives up on another process, so do all queued behind it."""
        lockouts = self._writes.lockouts
        try:
            async with asyncio.timeout(_LONGEST_QUEUE):
                await self._write_lock.acquire()
        except TimeoutError:
            raise DatabaseBusy("too many writes are waiting") from None
        try:
            if self._writes.lockouts != lockouts:
                raise DatabaseBusy("database is locked")
            yield
        finally:
            self._write_lock.release()
