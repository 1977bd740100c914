"""This process's link to the server: its connections, and whether anyone is answering on them."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from weakref import WeakSet

import asyncpg

from data.address import PostgresUrl
from data.errors import DatabaseBusy, DatabaseDown, StorageError
from data.postgres.connect import FAILURES, IN_USE, NoWayThrough, dial

# These leave time to tell the player within Discord's 3 s.
_SECONDS_BETWEEN_LOOKS = 0.25
_MOST_QUIET_LOOKS = 5
_SECONDS_TO_CONNECT = 5
_LONGEST_STATEMENT = 120
_SETTINGS = """
    SET lock_timeout = '1s'; SET jit = off;
    SET idle_in_transaction_session_timeout = '30s'; SET tcp_keepalives_idle = 60;
"""  # the last two free the locks of a machine that has vanished


class ServerLink:
    """A slow statement and a silent server look the same, so a spare connection is asked which it is."""

    def __init__(self, url: PostgresUrl) -> None:
        self._url = url
        self.has_answered = False  # since the last look
        self._waiting = self._quiet_looks = 0
        self._is_silent = False
        self._connections: WeakSet[asyncpg.Connection] = WeakSet()
        self._dialling: set[asyncio.Timeout] = set()
        self._spare: asyncpg.Connection | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._asking: asyncio.Task[None] | None = None

    def __enter__(self) -> None:
        """Put this round every wait for the server."""
        self._waiting += 1
        if not self._timer:
            self._look_soon()

    def __exit__(self, *_: object) -> None:
        self._waiting -= 1

    async def connect(self, *_: object, **__: object) -> asyncpg.Connection:
        if self._is_silent:  # or each caller in a queue would wait its own turn to hear nothing
            raise DatabaseDown("the server does not answer")
        async with asyncio.timeout(None) as patience:
            self._dialling.add(patience)
            try:
                connection = await self._dial()
            finally:
                self._dialling.discard(patience)
        self._connections.add(connection)
        return connection

    def close(self) -> None:
        for watch in (self._timer, self._asking):
            if watch:
                watch.cancel()
        if self._spare:
            self._spare.terminate()
        self._hang_up()

    async def _dial(self) -> asyncpg.Connection:
        connection = await dial(self._url, _SECONDS_TO_CONNECT, command_timeout=_LONGEST_STATEMENT)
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

    def _look_soon(self) -> None:
        self.has_answered = False
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        """Looks are counted, not seconds, so that a stall of our own is not blamed on the server."""
        if not self._waiting:
            self._timer, self._quiet_looks = None, 0
            return
        self._quiet_looks = 0 if self.has_answered else self._quiet_looks + 1
        if self._quiet_looks and not self._asking:
            self._asking = asyncio.create_task(self._ask())
        if self._quiet_looks >= _MOST_QUIET_LOOKS:
            self._is_silent = True
            self._hang_up()
        self._look_soon()

    async def _ask(self) -> None:
        """The server's own refusal, such as of one connection too many, is an answer too."""
        try:
            if self._spare is None or self._spare.is_closed():
                self._spare = await self._dial()
            await self._spare.execute("SELECT 1", timeout=_SECONDS_TO_CONNECT)
        except NoWayThrough:
            if self._quiet_looks:
                self._hang_up()
        except (StorageError, *FAILURES):
            if self._spare:
                self._spare.terminate()
        finally:
            self._asking, self._is_silent, self._quiet_looks = None, False, 0

    def _hang_up(self) -> None:
        """Everything that is waiting fails at once."""
        for connection in list(self._connections):
            connection.terminate()
        while self._dialling:
            self._dialling.pop().reschedule(0)


def _number(text: str) -> int | float:
    """Sums and averages come as SQLite gives them, not as Decimals."""
    with suppress(ValueError):
        return int(text)
    return float(text)
