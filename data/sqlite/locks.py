"""Locks between processes. SQLite's own work on every system, and die with the process that holds them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from data.errors import DatabaseBusy, UnusableDatabase


class Taken(DatabaseBusy):
    """Another process holds the lock."""


@contextmanager
def hold(database: Path, name: str, *, alone: bool, if_taken: str) -> Iterator[None]:
    """Hold the empty file of that name beside the database, with others or alone."""
    path = database.with_name(f"{database.name}.{name}")
    try:
        connection = sqlite3.connect(path, isolation_level=None, timeout=0.25)
    except sqlite3.Error as error:
        raise _unwritable(path) from error
    with closing(connection):
        try:
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            connection.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Taken(if_taken) from error
            raise _unwritable(path) from error
        yield


def _unwritable(path: Path) -> UnusableDatabase:
    return UnusableDatabase(f"Cannot write {path}. Give this user write access to it and its folder.")
