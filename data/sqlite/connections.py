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
from data.sqlite.codes import storage_error
from data.sqlite.copies import lenient_text
from data.sqlite.upgrading import APPLICATION_ID

_Statement = tuple[str, Values]
_Outcome = list[Row] | Exception

# How long a write waits for another process, which leaves time to tell the player within Discord's 3 s.
_PATIENCE = 1.0
# Our own writes queue for as long as they keep moving, unless the disk itself has hung.
_LONGEST_QUEUE = 10.0


class _Connection(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, values: Values = ()) -> list[Row]:
        try:
            return list(await self._connection.execute_fetchall(sql, _named(values)))
        except sqlite3.Error as error:
            raise storage_error(error) from error

    async def write_many(self, sql: str, rows: Iterable[Values]) -> None:
        try:
            await self._connection.executemany(sql, [_named(values) for values in rows])
        except sqlite3.Error as error:
            raise storage_error(error) from error


class SqliteDatabase(Database, _Connection):
    """Three connections, so that a tap's read waits for no write, and neither waits for a leaderboard."""

    def __init__(self, path: Path, connections: Sequence[aiosqlite.Connection]) -> None:
        reader, reports, writer = self._connections = connections
        super().__init__(reader)
        self.reports = _Connection(reports)
        self._writer = _Connection(writer)
        self._path = path
        # Coroutines share a connection's transaction, so only one may write at a time.
        self._write_lock = asyncio.Lock()
        self._lockouts = 0
        self._batch: tuple[list[_Statement], asyncio.Task[list[_Outcome]]] | None = None

    @staticmethod
    async def connect(path: Path) -> SqliteDatabase:
        async with AsyncExitStack() as opened:
            connections = []
            for _ in range(3):
                connection = await opened.enter_async_context(
                    aiosqlite.connect(path, isolation_level=None, timeout=_PATIENCE)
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

    async def write(self, sql: str, values: Values = ()) -> list[Row]:
        """Writes that wait together go to the writer's thread together, though each commits by itself.

        One by one, each would take several turns of the event loop, and in a rush those turns are long.
        """
        if self._batch is None:
            statements: list[_Statement] = []
            self._batch = statements, asyncio.create_task(self._write_batch(statements))
        statements, writing = self._batch
        place = len(statements)
        statements.append((sql, values))
        outcome = (await asyncio.shield(writing))[place]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    @asynccontextmanager
    async def transaction(self, key: int | None = None) -> AsyncIterator[Session]:
        """SQLite runs one at a time, whatever their keys."""
        await self._wait_for_turn()
        try:
            await self._writer.write("BEGIN IMMEDIATE")
            yield self._writer
            await self._writer.write("COMMIT")
        except BaseException as error:
            self._lockouts += isinstance(error, DatabaseBusy)
            # A cancelled await still runs its statement, so even BEGIN may need undoing.
            await self._writer._connection.rollback()
            raise
        finally:
            self._write_lock.release()

    async def _write_batch(self, statements: list[_Statement]) -> list[_Outcome]:
        try:
            await self._wait_for_turn()
        finally:
            self._batch = None
        try:
            # aiosqlite has no public way to run a function of ours on its thread.
            writer: Any = self._writer._connection
            outcomes: list[_Outcome] = await writer._execute(_run_each, writer._conn, statements)
            self._lockouts += isinstance(outcomes[-1], DatabaseBusy)
            return outcomes
        finally:
            self._write_lock.release()

    async def _wait_for_turn(self) -> None:
        """When one write gives up on another process, so do all behind it, rather than each wait in turn."""
        lockouts = self._lockouts
        try:
            async with asyncio.timeout(_LONGEST_QUEUE):
                await self._write_lock.acquire()
        except TimeoutError:
            raise DatabaseBusy("too many writes are waiting") from None
        if self._lockouts != lockouts:
            self._write_lock.release()
            raise DatabaseBusy("database is locked")


def _run_each(connection: sqlite3.Connection, statements: list[_Statement]) -> list[_Outcome]:
    outcomes: list[_Outcome] = []
    for sql, values in statements:
        if outcomes and isinstance(outcomes[-1], DatabaseBusy):
            outcomes.append(DatabaseBusy(*outcomes[-1].args))
            continue
        try:
            outcomes.append(connection.execute(sql, _named(values)).fetchall())
        except Exception as error:
            outcomes.append(storage_error(error) if isinstance(error, sqlite3.Error) else error)
    return outcomes


def _named(values: Values) -> dict[str, Any]:
    """To SQLite, $1 is a placeholder whose name is 1."""
    return {str(place): value for place, value in enumerate(values, 1)}
