"""Recognising a database as ours, and bringing it up to date."""

import errno
import logging
import os
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from data.errors import DatabaseBusy, UnusableDatabase
from data.schema import migrations, refuse_if_newer
from data.sqlite.codes import primary_code
from data.sqlite.copies import damaged, read_only, staged_copy, verify

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"BAST")
_OLDEST_SQLITE = (3, 35)  # for RETURNING
_SMALLEST_DATABASE = 512
_BUSY_TIMEOUT = 10


class NotOurs(UnusableDatabase):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is not a Bastion database. Set BASTION_DATABASE to another file.")


def format_of(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    """Return the database's format, or 0 if it is blank. This only reads, so a refused file is untouched."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application != APPLICATION_ID and (application or version or tables):
        raise NotOurs(path)
    refuse_if_newer(path, version, newest)
    return int(version)


def prepare(path: Path, scripts: Sequence[str] | None = None) -> None:
    """Create or migrate the database, and prove that it can be written."""
    scripts = migrations() if scripts is None else scripts
    with _explained(path):
        _read_format(path, len(scripts))
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(0o600, exist_ok=False)  # players' data is for the bot's own user only
        with closing(sqlite3.connect(path, isolation_level=None, timeout=_BUSY_TIMEOUT)) as connection:
            _use_write_ahead_log(connection)
            _migrate(connection, path, scripts)


def peek(path: Path) -> int:
    with _explained(path):
        return _read_format(path, len(migrations()))


def examine(path: Path) -> int:
    """Return the format if `prepare` would accept the database, or 0 if it would make one. Change nothing."""
    with _explained(path):
        version = _read_format(path, len(migrations()))
        folder = next(folder for folder in path.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=folder).close()
        if version:
            with read_only(path) as connection:
                verify(connection, path)
        return version


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise UnusableDatabase(
            f"Bastion needs SQLite 3.35 or newer. This Python has {sqlite3.sqlite_version}."
        )
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        code = primary_code(error)
        if code == sqlite3.SQLITE_NOTADB:
            raise NotOurs(path) from error
        if code == sqlite3.SQLITE_CORRUPT:
            raise damaged(path) from error
        if code == sqlite3.SQLITE_BUSY:
            raise DatabaseBusy(f"Another program has locked the database {path}. Stop it first.") from error
        reason = error.strerror if isinstance(error, OSError) else error
        if isinstance(error, FileExistsError | NotADirectoryError):
            reason = "part of its path is a file, not a folder"
        raise UnusableDatabase(
            f"Cannot use the database {path}: {reason}. Fix that, or set BASTION_DATABASE to another file."
        ) from error


def _read_format(path: Path, newest: int) -> int:
    """Read the format without writing, which would checkpoint another program's log."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder. Set BASTION_DATABASE to a file in it.")
    # Opening a read-only file leaves read-only side files, which would fail even after it has been fixed.
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise PermissionError(errno.EACCES, "this user may not write to it")
    if not path.is_file() or not (size := path.stat().st_size):
        return 0
    if size < _SMALLEST_DATABASE:  # SQLite would take a one-byte file for an empty database
        raise NotOurs(path)
    with read_only(path) as connection:
        try:
            return format_of(connection, path, newest)
        except sqlite3.OperationalError as error:
            # Killed while first being created: only a writer can roll that back.
            if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
                raise
            return 0


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Switch to WAL, with retries: of two processes that do so at once, SQLite fails one."""
    for attempts_left in reversed(range(3)):
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempts_left:
                raise
            connection.execute("BEGIN IMMEDIATE")  # this does wait
            connection.execute("ROLLBACK")


def _migrate(connection: sqlite3.Connection, path: Path, scripts: Sequence[str]) -> None:
    # One transaction for every step. The format is read inside it, since two processes may start at once.
    connection.execute("BEGIN IMMEDIATE")
    version = format_of(connection, path, len(scripts))
    if 0 < version < len(scripts):
        backup = path.with_name(f"{path.name}.format-{version}.backup")
        with staged_copy(path, backup) as staged:
            staged.replace(backup)
        log.info("Upgrading the database to format %d. The old one is kept as %s", len(scripts), backup)
    run_scripts(connection, scripts, version)
    connection.execute("COMMIT")


def run_scripts(connection: sqlite3.Connection, scripts: Sequence[str], version: int) -> None:
    for script in scripts[version:]:
        for statement in _statements(script):
            connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {len(scripts)}")


def _statements(script: str) -> Iterator[str]:
    """Split a script into statements, since `executescript` would commit first."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
