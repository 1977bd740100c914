"""Every row from SQLite to PostgreSQL, or back. SQLite's schema lists the tables, so none is missed."""

from __future__ import annotations

import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from graphlib import TopologicalSorter
from typing import Any

import asyncpg

from data.postgres.versions import tables_in
from data.schema import migrations
from data.sqlite.copies import CopyCancelled, lenient_text
from data.sqlite.upgrading import run_scripts

Progress = Callable[[int, int], None]  # steps done, and steps in all

_ROWS_AT_ONCE = 1000
_FROM_SQLITE: dict[str, Callable[[Any], object]] = {
    "bool": bool,
    "float8": float,
    "text": lambda text: text.replace("\0", "\ufffd"),  # from damage, and PostgreSQL refuses it
}


class CannotCopyRows(Exception):
    """The rows cannot be copied as they are."""


def tables_of(sqlite: sqlite3.Connection) -> dict[str, list[str]]:
    """List each table's columns. A table comes after those that it refers to."""
    names = _column(
        sqlite, "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    )
    parents = {
        name: _column(sqlite, 'SELECT "table" FROM pragma_foreign_key_list(?1) WHERE "table" != ?1', name)
        for name in names
    }
    return {
        name: _column(sqlite, "SELECT name FROM pragma_table_info(?)", name)
        for name in TopologicalSorter(parents).static_order()
    }


async def upload(source: sqlite3.Connection, target: asyncpg.Connection, progress: Progress) -> int:
    """Replace the target's rows, read each one back, and count them. Call it inside a transaction."""
    source.text_factory = lenient_text
    tables = tables_of(source)
    if strangers := tables.keys() - await tables_in(target):
        raise CannotCopyRows(f"the table {min(strangers)} is not Bastion's")
    rows = sum(_column(source, f"SELECT count(*) FROM {table}")[0] for table in tables)
    done = 0
    await target.execute(f"TRUNCATE {', '.join(tables)} RESTART IDENTITY")
    for table, columns in tables.items():
        select, difference = _select(table, columns), 0
        types = [column.type.name for column in (await target.prepare(select)).get_attributes()]
        cursor = source.execute(select)
        while batch := cursor.fetchmany(_ROWS_AT_ONCE):
            try:
                batch = [_converted(row, types) for row in batch]
                await target.copy_records_to_table(table, records=batch, columns=columns)
            except (AttributeError, TypeError, ValueError):
                raise CannotCopyRows(f"the table {table} holds a value of the wrong type") from None
            difference += _digest(batch)
            progress(done := done + len(batch), 2 * rows)
        async for arrived in _batches(target, select):
            difference -= _digest(arrived)
            progress(done := done + len(arrived), 2 * rows)
        if difference:
            raise CannotCopyRows(f"the table {table} did not arrive as it was sent")
    # Old buttons carry the ids of deleted games, so those are never given out again.
    for table, last_id in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
        await target.execute("SELECT setval(pg_get_serial_sequence($1, 'id'), $2)", table, last_id)
    await target.execute(f"ANALYZE {', '.join(tables)}")
    return int(rows)


async def download(
    source: asyncpg.Connection, target: sqlite3.Connection, version: int, is_cancelled: Callable[[], bool]
) -> None:
    """Copy every row to a blank database. Call it in a snapshot, or while nobody else is connected."""
    target.execute("BEGIN")
    run_scripts(target, migrations()[:version], 0)
    for table, columns in tables_of(target).items():
        target.execute(f"DELETE FROM {table}")
        async for batch in _batches(source, _select(table, columns)):
            if is_cancelled():
                raise CopyCancelled
            target.executemany(
                f"INSERT INTO {table} VALUES ({', '.join('?' * len(columns))})", map(tuple, batch)
            )
    target.execute("DELETE FROM sqlite_sequence")
    for table in _column(target, "SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'"):
        sequence = await source.fetchval("SELECT pg_get_serial_sequence($1, 'id')", table)
        last_id = await source.fetchval(f"SELECT last_value - (NOT is_called)::int FROM {sequence}")
        target.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, last_id))
    target.execute("COMMIT")


async def _batches(connection: asyncpg.Connection, select: str) -> AsyncIterator[list[asyncpg.Record]]:
    await connection.execute(f"DECLARE batches NO SCROLL CURSOR FOR {select}")
    fetch = await connection.prepare(f"FETCH {_ROWS_AT_ONCE} FROM batches")
    while batch := await fetch.fetch():
        yield batch
    await connection.execute("CLOSE batches")  # or the table could not be emptied in this transaction


def _select(table: str, columns: Iterable[str]) -> str:
    quoted = (f'"{column}"' for column in columns)
    return f"SELECT {', '.join(quoted)} FROM {table}"


def _converted(row: Sequence[Any], types: Sequence[str]) -> tuple[object, ...]:
    return tuple(
        _FROM_SQLITE[kind](value) if value is not None and kind in _FROM_SQLITE else value
        for value, kind in zip(row, types, strict=True)
    )


def _digest(rows: Iterable[Iterable[object]]) -> int:
    """Hash rows so that their order does not matter."""
    return sum(hash(repr(tuple(row))) for row in rows)


def _column(sqlite: sqlite3.Connection, sql: str, *values: object) -> list[Any]:
    return [value for (value,) in sqlite.execute(sql, values)]
