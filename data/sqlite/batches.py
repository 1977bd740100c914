"""Statements that wait together go to a connection's thread together, though each commits by itself.

One by one, each would wake two threads and take several turns of the event loop, which in a rush are long.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, TypeVar

import aiosqlite

from data.database import Row, Values
from data.errors import DatabaseBusy
from data.sqlite.codes import storage_error

_Statement = tuple[str, Values]
_Outcome = list[Row] | Exception
_Result = TypeVar("_Result")


class Batches:
    def __init__(
        self, connection: aiosqlite.Connection, turn: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        """Gather statements into a batch until its `turn` comes."""
        self._connection, self._turn = connection, turn
        self._pending: tuple[list[_Statement], asyncio.Task[list[_Outcome]]] | None = None
        self.lockouts = 0

    async def run(self, sql: str, values: Values) -> list[Row]:
        if self._pending is None:
            statements: list[_Statement] = []
            self._pending = statements, asyncio.create_task(self._send(statements))
        statements, sending = self._pending
        place = len(statements)
        statements.append((sql, values))
        outcome = (await asyncio.shield(sending))[place]
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _send(self, statements: list[_Statement]) -> list[_Outcome]:
        try:
            async with self._turn():
                self._pending = None
                outcomes = await run_on_connection_thread(self._connection, _run_each, statements)
                self.lockouts += isinstance(outcomes[-1], DatabaseBusy)
                return outcomes
        finally:
            if self._pending and self._pending[0] is statements:  # its turn never came
                self._pending = None


async def run_on_connection_thread(
    connection: aiosqlite.Connection, work: Callable[..., _Result], *values: Any
) -> _Result:
    """Run a function on the connection's thread, which aiosqlite has no public way to do."""
    private: Any = connection
    result: _Result = await private._execute(work, private._conn, *values)
    return result


def _run_each(connection: sqlite3.Connection, statements: list[_Statement]) -> list[_Outcome]:
    outcomes: list[_Outcome] = []
    for sql, values in statements:
        if outcomes and isinstance(outcomes[-1], DatabaseBusy):
            outcomes.append(DatabaseBusy(*outcomes[-1].args))
            continue
        try:
            outcomes.append(connection.execute(sql, named(values)).fetchall())
        except Exception as error:
            outcomes.append(storage_error(error) if isinstance(error, sqlite3.Error) else error)
    return outcomes


def named(values: Values) -> dict[str, Any]:
    """Key the values by number, since to SQLite $1 is a placeholder whose name is 1."""
    return {str(place): value for place, value in enumerate(values, 1)}
