"""Queries on pooled connections."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any

import asyncpg

from data import locks
from data.address import PostgresUrl
from data.database import Database, Row, Session, Values
from data.errors import DatabaseBusy, DatabaseDown, StorageError
from data.postgres.connect import EVERYTHING, FAILURES, storage_error
from data.postgres.link import LOCK_TIMEOUT, ServerLink

_READERS, _WRITERS, _REPORTERS = 3, 6, 2
_MOST_TRANSACTIONS = 4  # which leaves writers for taps, however many transactions wait for a lock
# For each of our own locks, where a few transactions of each process may be ahead. Any other gets a second.
_LONGEST_QUEUE = "2500ms"
_SECONDS_IDLE = 60  # less than routers take to forget a connection
_SECONDS_TO_CLOSE = 1


class _ConnectionSession(Session):
    """A session that keeps one pooled connection until it is given back."""

    def __init__(self, pool: asyncpg.Pool, link: ServerLink) -> None:
        self._pool, self._link = pool, link

    async def __aenter__(self) -> _ConnectionSession:
        try:
            with self._link:
                self._connection: Any = await self._pool.acquire()
        except FAILURES as error:
            raise DatabaseDown(*storage_error(error).args) from None
        return self

    async def __aexit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, asyncio.CancelledError | DatabaseDown):
            # Tidying up would mean waiting for the server, which rolls back by itself once we hang up.
            with suppress(asyncpg.InterfaceError):
                self._connection.terminate()
        elif error and self._is_open() and self._connection.is_in_transaction():
            with suppress(StorageError):
                await self.run("ROLLBACK")
        with suppress(*FAILURES):
            await self._pool.release(self._connection)

    async def rows(self, sql: str, values: Values = ()) -> list[Row]:
        rows: list[Row] = await self._call("fetch", sql, *values)
        return rows

    async def write_many(self, sql: str, rows: Iterable[Values]) -> None:
        await self._call("executemany", sql, list(rows))

    async def run(self, script: str) -> str:
        return str(await self._call("execute", script))

    async def _call(self, method: str, *arguments: object) -> Any:
        try:
            with self._link:
                answer = await getattr(self._connection, method)(*arguments)
        except FAILURES as error:
            if not self._is_open():
                raise DatabaseDown("the connection was lost") from None
            raise storage_error(error) from None
        self._link.has_answered = True
        return answer

    def _is_open(self) -> bool:
        with suppress(asyncpg.InterfaceError):  # the pool takes a lost connection back by itself
            return not self._connection.is_closed()
        return False


class _Pooled(Session):
    def __init__(self, pool: asyncpg.Pool, link: ServerLink) -> None:
        self._pool, self._link = pool, link

    async def rows(self, sql: str, values: Values = ()) -> list[Row]:
        async with _ConnectionSession(self._pool, self._link) as connection:
            return await connection.rows(sql, values)

    async def write_many(self, sql: str, rows: Iterable[Values]) -> None:
        async with _ConnectionSession(self._pool, self._link) as connection:
            await connection.write_many(sql, rows)


class PostgresDatabase(Database, _Pooled):
    """A database on three pools, so a tap's read waits for no write, and neither for a leaderboard."""

    def __init__(self, link: ServerLink, pools: list[asyncpg.Pool]) -> None:
        readers, self._writers, reporters = self._pools = pools
        super().__init__(readers, link)
        self.reports = _Pooled(reporters, link)
        self._lockouts = 0
        self._transactions = asyncio.Semaphore(_MOST_TRANSACTIONS)

    @staticmethod
    async def connect(url: PostgresUrl) -> PostgresDatabase:
        link = ServerLink(url)
        pools = [
            await asyncpg.create_pool(
                min_size=0,
                max_size=size,
                max_inactive_connection_lifetime=_SECONDS_IDLE,
                connect=link.connect,
                reset=_skip_reset,
            )
            for size in (_READERS, _WRITERS, _REPORTERS)
        ]
        return PostgresDatabase(link, pools)

    async def write(self, sql: str, values: Values = ()) -> list[Row]:
        async with self._writer(self._lockouts) as connection:
            return await connection.rows(sql, values)

    @asynccontextmanager
    async def transaction(
        self, key: int | None = None, server_id: int | None = None
    ) -> AsyncIterator[Session]:
        lockouts = self._lockouts
        async with self._transactions, self._writer(lockouts) as connection:
            await connection.run(
                f"""BEGIN; SET LOCAL lock_timeout = '{_LONGEST_QUEUE}'; {_locking(key, server_id)};
                    SET LOCAL lock_timeout = '{LOCK_TIMEOUT}'"""
            )
            yield connection
            if await connection.run("COMMIT") != "COMMIT":
                raise StorageError("a statement failed, which undid its whole transaction")

    async def takes_writes(self) -> bool:
        try:
            return bool(await self.write("UPDATE bastion_format SET version = version RETURNING 1"))
        except StorageError:
            return False

    async def size(self) -> int:
        return int((await self.reports.rows("SELECT pg_database_size(current_database())"))[0][0])

    async def close(self) -> None:
        with suppress(*FAILURES):
            async with asyncio.timeout(_SECONDS_TO_CLOSE):
                await asyncio.gather(*(pool.close() for pool in self._pools))
        self._link.close()

    @asynccontextmanager
    async def _writer(self, lockouts: int) -> AsyncIterator[_ConnectionSession]:
        """Take a connection to write with. When one write gives up on a lock, so do those behind it."""
        async with _ConnectionSession(self._writers, self._link) as connection:
            if self._lockouts != lockouts:
                raise DatabaseBusy("writes are waiting for a lock")
            try:
                yield connection
            except DatabaseBusy as error:
                self._lockouts += not isinstance(error, DatabaseDown)
                raise


def _locking(key: int | None, server_id: int | None) -> str:
    """Return the statements that take a transaction's locks, in the order that `locks` gives."""
    if key is None:
        return f"SELECT pg_advisory_xact_lock({EVERYTHING})"
    return f"""SELECT pg_advisory_xact_lock_shared({EVERYTHING}); SELECT pg_advisory_xact_lock({key:d});
               SELECT pg_advisory_xact_lock(id) FROM ({locks.servers_of(key, server_id)}) AS in_order"""


async def _skip_reset(_: object) -> None:
    """Skip the pool's reset, which costs a round trip and drops the lock that keeps restores out."""
