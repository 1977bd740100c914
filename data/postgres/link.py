"""This process's link to the server: its connections, and whether anyone is answering on them."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from weakref import WeakSet

import asyncpg

from data.address import PostgresUrl
from data.errors import DatabaseBusy, DatabaseDown, StorageError
from data.postgres.dialling import FAILURES, IN_USE, dial

# Together these leave time to tell the player within Discord's 3 s.
_SECONDS_BEFORE_ASKING = 0.3
_SECONDS_TO_ANSWER = 1.2
# After a silence, callers are refused at once, or each in a queue would wait its own turn to hear nothing.
_SECONDS_OF_REST = 1.0
_LONGEST_STATEMENT = 120
_SETTINGS = """
    SET lock_timeout = '1s'; SET jit = off;
    SET idle_in_transaction_session_timeout = '30s'; SET tcp_keepalives_idle = 60;
"""  # the last two free the locks of a machine that has vanished


class ServerLink:
    """A slow statement and a silent server look the same, so a spare connection is asked which it is."""

    def __init__(self, url: PostgresUrl) -> None:
        self._url = url
        self._connections: WeakSet[asyncpg.Connection] = WeakSet()
        self._spare: asyncpg.Connection | None = None
        self._waiting = 0
        self._timer: asyncio.TimerHandle | None = None
        self._asking: asyncio.Task[None] | None = None
        self._resting_until = float("-inf")

    def __enter__(self) -> None:
        """Put this round every wait for the server."""
        self._waiting += 1
        if not self._timer:
            self._set_timer()

    def __exit__(self, *_: object) -> None:
        self._waiting -= 1

    async def connect(self, *_: object, **__: object) -> asyncpg.Connection:
        connection = await self._dial()
        try:
            await connection.execute(_SETTINGS)
            if not await connection.fetchval(f"SELECT pg_try_advisory_lock_shared({IN_USE})"):
                raise DatabaseBusy("it is being restored or upgraded")
            await connection.set_type_codec("numeric", schema="pg_catalog", encoder=str, decoder=_number)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def hang_up(self) -> None:
        """Everything that is waiting fails at once."""
        for connection in list(self._connections):
            connection.terminate()

    async def close(self) -> None:
        if self._asking:
            self._asking.cancel()
            await asyncio.wait([self._asking])
        if self._timer:
            self._timer.cancel()
        self.hang_up()

    async def _dial(self) -> asyncpg.Connection:
        if time.monotonic() < self._resting_until:
            raise DatabaseDown("the server does not answer")
        began = time.monotonic()
        try:
            connection = await dial(self._url, _SECONDS_TO_ANSWER, command_timeout=_LONGEST_STATEMENT)
        except DatabaseDown:
            self._rest_if_silent_since(began)
            raise
        self._connections.add(connection)
        return connection

    def _rest_if_silent_since(self, began: float) -> None:
        if time.monotonic() - began > _SECONDS_TO_ANSWER - 0.1:
            self._resting_until = time.monotonic() + _SECONDS_OF_REST

    def _set_timer(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_SECONDS_BEFORE_ASKING, self._look)

    def _look(self) -> None:
        if self._waiting:
            self._asking = asyncio.create_task(self._ask())
        else:
            self._timer = None

    async def _ask(self) -> None:
        began = time.monotonic()
        try:
            if self._spare is None or self._spare.is_closed():
                self._spare = await self._dial()
            await self._spare.execute("SELECT 1", timeout=_SECONDS_TO_ANSWER)
        except (StorageError, *FAILURES):
            self._rest_if_silent_since(began)
        # A prompt refusal, such as of one connection too many, says nothing against the others.
        if time.monotonic() < self._resting_until:
            self.hang_up()
        self._set_timer()


def _number(text: str) -> int | float:
    """Sums and averages come as SQLite gives them, not as Decimals."""
    with suppress(ValueError):
        return int(text)
    return float(text)
