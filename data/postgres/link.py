"""This process's link to the server: its connections, and whether anyone is answering on them."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from weakref import WeakSet

import asyncpg

from data.address import PostgresUrl
from data.errors import DatabaseBusy, DatabaseDown, StorageError
from data.postgres.connect import FAILURES, IN_USE, ServerUnreachable, open_connection

# These leave time to tell the player within Discord's 3 s.
_SECONDS_BETWEEN_CHECKS = 0.25
_MOST_SILENT_CHECKS = 5
_SECONDS_TO_CONNECT = 5
_LONGEST_STATEMENT = 120
LOCK_TIMEOUT = "1s"
_SETTINGS = f"""
    SET lock_timeout = '{LOCK_TIMEOUT}'; SET jit = off;
    SET idle_in_transaction_session_timeout = '30s'; SET tcp_keepalives_idle = 60;
"""  # the last two free the locks of a machine that has vanished


class ServerLink:
    """Opens connections, and tells a slow statement from a silent server by asking on a spare one."""

    def __init__(self, url: PostgresUrl) -> None:
        self._url = url
        self.has_answered = False  # since the last check
        self._waiting = self._silent_checks = 0
        self._is_silent = False
        self._connections: WeakSet[asyncpg.Connection] = WeakSet()
        self._connecting: set[asyncio.Timeout] = set()
        self._spare: asyncpg.Connection | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._pinging: asyncio.Task[None] | None = None

    def __enter__(self) -> None:
        """Note that a caller is waiting for the server."""
        self._waiting += 1
        if not self._timer:
            self._schedule_check()

    def __exit__(self, *_: object) -> None:
        self._waiting -= 1

    async def connect(self, *_: object, **__: object) -> asyncpg.Connection:
        if self._is_silent:  # or each caller in a queue would wait its own turn to hear nothing
            raise DatabaseDown("the server does not answer")
        async with asyncio.timeout(None) as deadline:
            self._connecting.add(deadline)
            try:
                connection = await self._open()
            finally:
                self._connecting.discard(deadline)
        self._connections.add(connection)
        return connection

    def close(self) -> None:
        for watch in (self._timer, self._pinging):
            if watch:
                watch.cancel()
        if self._spare:
            self._spare.terminate()
        self._terminate_all()

    async def _open(self) -> asyncpg.Connection:
        connection = await open_connection(self._url, _SECONDS_TO_CONNECT, command_timeout=_LONGEST_STATEMENT)
        try:
            async with asyncio.timeout(_SECONDS_TO_CONNECT):
                await connection.execute(_SETTINGS)
                if not await connection.fetchval(f"SELECT pg_try_advisory_lock_shared({IN_USE})"):
                    raise DatabaseBusy("it is being restored or upgraded")
                await connection.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=_number)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def _schedule_check(self) -> None:
        self.has_answered = False
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_CHECKS, self._check)

    def _check(self) -> None:
        """Count silent checks, not seconds, so that a stall of our own is not blamed on the server."""
        if not self._waiting:
            self._timer, self._silent_checks = None, 0
            return
        self._silent_checks = 0 if self.has_answered else self._silent_checks + 1
        if self._silent_checks and not self._pinging:
            self._pinging = asyncio.create_task(self._ping())
        if self._silent_checks >= _MOST_SILENT_CHECKS:
            self._is_silent = True
            self._terminate_all()
        self._schedule_check()

    async def _ping(self) -> None:
        """Ping the server on the spare connection. Even a refusal to connect counts as an answer."""
        try:
            if self._spare is None or self._spare.is_closed():
                self._spare = await self._open()
            await self._spare.execute("SELECT 1", timeout=_SECONDS_TO_CONNECT)
        except ServerUnreachable:
            if self._silent_checks:
                self._terminate_all()
        except (StorageError, *FAILURES):
            if self._spare:
                self._spare.terminate()
        finally:
            self._pinging, self._is_silent, self._silent_checks = None, False, 0

    def _terminate_all(self) -> None:
        """Close every connection, so that all who are waiting fail at once."""
        for connection in list(self._connections):
            connection.terminate()
        while self._connecting:
            self._connecting.pop().reschedule(0)


def _number(text: str) -> int | float:
    """Read a sum or an average as SQLite gives it, not as a Decimal."""
    with suppress(ValueError):
        return int(text)
    return float(text)
