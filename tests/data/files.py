"""Databases to try things on."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from data.sqlite import upgrading


def sql(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()


def with_notes(path, *notes):
    """A database of today's format, with a table that tests can fill whatever that format is."""
    upgrading.prepare(path)
    sql(path, "CREATE TABLE notes (text)")
    for note in notes:
        sql(path, f"INSERT INTO notes VALUES ('{note}')")
    return path


def notes(path):
    return [text for (text,) in sql(path, "SELECT text FROM notes")]


def as_if_killed(path, query):
    """Run the query, and leave its result only in the write-ahead log."""
    files = [path, Path(f"{path}-wal")]
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(query)
        for file in files:
            shutil.copy(file, f"{file}.kept")
    for file in files:
        Path(f"{file}.kept").replace(file)


def damage(path):
    """Spoil the last page, which nothing notices until it is read."""
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


def names(folder):
    return sorted(path.name for path in folder.iterdir())
