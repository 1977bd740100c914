"""Recognising a database as ours, and bringing it up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from data.errors import UnusableDatabase

APPLICATION_ID = int.from_bytes(b"BAST")
_OLDEST_SQLITE = (3, 35)  # for RETURNING


def migrations() -> list[str]:
    """The script at index N takes a database from format N to N + 1."""
    scripts = (
        script for script in files("data").joinpath("migrations").iterdir() if script.name.endswith(".sql")
    )
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


def format_of(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    """The database's format, or 0 if it is blank. Only reads, so a refused file is untouched."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise _not_ours(path)
    if version > newest:
        raise UnusableDatabase(
            f"{path} is from a newer Bastion (format {version}; this one reads up to {newest}). "
            "Upgrade Bastion."
        )
    return int(version)


def prepare(path: Path, scripts: Sequence[str] | None = None) -> None:
    """Create or migrate the database, and prove that it can be written."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"Bastion needs SQLite 3.35 or newer. This Python has {sqlite3.sqlite_version}."
        )
    scripts = migrations() if scripts is None else scripts
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _look_without_touching(path, len(scripts))
        with closing(sqlite3.connect(path, isolation_level=None, timeout=10)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
            _migrate(connection, path, scripts)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _not_ours(path) from error
        reason = error.strerror if isinstance(error, OSError) else error
        raise UnusableDatabase(
            f"Cannot use the database {path}: {reason}. Fix that, or set BASTION_DATABASE to another file."
        ) from error


def _look_without_touching(path: Path, newest: int) -> None:
    """A read-write connection would fold a stranger's write-ahead log into their file as it closed."""
    if not path.is_file() or not path.stat().st_size:
        return
    with path.open("rb") as file:
        if file.read(16) != b"SQLite format 3\0":
            raise _not_ours(path)
    with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=10)) as connection:
        try:
            format_of(connection, path, newest)
        except sqlite3.OperationalError as error:
            # Killed while first being created: only a writer can roll that back.
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise


def _migrate(connection: sqlite3.Connection, path: Path, scripts: Sequence[str]) -> None:
    # One transaction for every step. The format is read inside it, since two processes may start at once.
    connection.execute("BEGIN IMMEDIATE")
    version = format_of(connection, path, len(scripts))
    if 0 < version < len(scripts):
        with (
            closing(sqlite3.connect(path)) as source,
            closing(sqlite3.connect(path.with_name(f"{path.name}.format-{version}.backup"))) as backup,
        ):
            source.backup(backup)
    for script in scripts[version:]:
        for statement in _statements(script):
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(scripts)}")
    connection.execute("COMMIT")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


def _not_ours(path: Path) -> UnusableDatabase:
    return UnusableDatabase(f"{path} is not a Bastion database. Set BASTION_DATABASE to another file.")
