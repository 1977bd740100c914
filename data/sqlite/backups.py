"""Backing up the database, and restoring it."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from data.errors import DatabaseBusy, StorageError, UnusableDatabase
from data.schema import migrations
from data.sqlite import locks, upgrading
from data.sqlite.codes import primary_code
from data.sqlite.copies import copy_into, damaged, filling, read_only, staged_beside, staged_copy

_STILL_RUNNING = "A bot is running on {}, or another program has it open. Stop it, then restore."


def back_up(
    database: Path, target: Path, *, overwrite: bool = False, is_cancelled: Callable[[], bool] = bool
) -> None:
    """Copy the database, even while the bot runs. The target appears whole or not at all."""
    with explained(f"back up {database} to {target}", database):
        require_database(database)
        _refuse_the_live_files(database, target)
        with new_backup(target, overwrite=overwrite) as copy:
            copy_into(copy, database, is_cancelled)


@contextmanager
def new_backup(target: Path, *, overwrite: bool) -> Iterator[sqlite3.Connection]:
    """Yield a blank database to fill, which gets its name only once it is whole."""
    if target.is_dir():
        raise StorageError(f"{target} is a folder. Name a file in it.")
    if not overwrite:
        _refuse_to_overwrite(target)
    with staged_beside(target) as staged:
        with filling(staged) as copy:
            yield copy
        if not overwrite:
            _refuse_to_overwrite(target)  # a large copy takes a while
        staged.replace(target)


@contextmanager
def upgraded_copy(source: Path) -> Iterator[sqlite3.Connection]:
    """Yield a copy in the newest format, in a file with no name, which not even a kill leaves behind."""
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        copy_into(copy, source)
        scripts = migrations()
        upgrading.run_scripts(copy, scripts, upgrading.format_of(copy, source, len(scripts)))
        yield copy


def require_database(database: Path) -> None:
    if not database.is_file():
        raise UnusableDatabase(f"There is no database at {database}. Check BASTION_DATABASE.")
    _require_ours(database)


def require_backup(backup: Path) -> None:
    if not backup.is_file():
        raise StorageError(f"There is no file at {backup}.")
    _require_ours(backup)


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Put the backup in the database's place, and say where the old database went."""
    with explained(f"restore {backup} to {database}", backup):
        _refuse_the_live_files(database, backup)
        require_backup(backup)
        database.parent.mkdir(parents=True, exist_ok=True)
        with (
            locks.hold(database, "lock", alone=True, if_taken=_STILL_RUNNING.format(database)),
            staged_copy(backup, database) as staged,
        ):
            kept = _set_aside(database, now) if database.exists() else None
            _give_same_owner(kept or database.parent, staged)
            # A log left over from the old database would be replayed into the new one.
            for ending in ("-wal", "-shm", "-journal"):
                Path(f"{database}{ending}").unlink(missing_ok=True)
            staged.replace(database)
        return kept


def replaced_name(stem: Path, now: datetime) -> Path:
    name, attempt = f"{stem.name}.replaced-{now:%Y-%m-%d-%H%M%S}", 1
    kept = stem.with_name(f"{name}.backup")
    while kept.exists():
        kept = stem.with_name(f"{name}-{(attempt := attempt + 1)}.backup")
    return kept


def _set_aside(database: Path, now: datetime) -> Path:
    """Keep the old database by copying its bytes, since SQLite may no longer be able to read them."""
    _checkpoint(database)
    kept = replaced_name(database, now)
    pairs = [(Path(f"{database}{ending}"), Path(f"{kept}{ending}")) for ending in ("", "-wal")]
    try:
        for original, copy in pairs:
            if original.exists():
                copy.touch(0o600)
                shutil.copyfile(original, copy)
                with copy.open("rb+") as file:
                    os.fsync(file.fileno())
                _give_same_owner(original, copy)
    except BaseException:
        for _, copy in pairs:
            copy.unlink(missing_ok=True)
        raise
    return kept


def _checkpoint(database: Path) -> None:
    with suppress(sqlite3.Error), read_only(database) as connection:
        # A sound database of another program's means that the setting is wrong, and is refused.
        upgrading.format_of(connection, database, newest=2**31)
    try:
        with closing(sqlite3.connect(database, isolation_level=None, timeout=0.25)) as connection:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise DatabaseBusy(_STILL_RUNNING.format(database)) from error


def _give_same_owner(model: Path, path: Path) -> None:
    """Keep the file's owner, so that a restore run by root leaves files that the bot can write."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        status = model.stat()
        os.chown(path, status.st_uid, status.st_gid)


def _require_ours(path: Path) -> None:
    with read_only(path) as connection:
        try:
            is_ours = upgrading.format_of(connection, path, len(migrations())) > 0
        except upgrading.NotOurs:
            is_ours = False
    if not is_ours:
        raise _not_a_database(path)


def _not_a_database(path: Path) -> UnusableDatabase:
    return UnusableDatabase(f"{path} is not a Bastion database.")


def _refuse_the_live_files(database: Path, other: Path) -> None:
    endings = ("", "-wal", "-shm", "-journal", ".lock", ".backup-lock")
    if other.resolve() in {Path(f"{database.resolve()}{ending}") for ending in endings}:
        raise StorageError(f"{other} belongs to the live database. Name another file.")


def _refuse_to_overwrite(target: Path) -> None:
    if os.path.lexists(target):
        raise StorageError(f"{target} already exists. Name another file, or add --overwrite.")


@contextmanager
def explained(task: str, source: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot {task}: {error.strerror or error}.") from error
    except sqlite3.Error as error:
        code = primary_code(error)
        if code == sqlite3.SQLITE_NOTADB:
            raise _not_a_database(source) from error
        if code == sqlite3.SQLITE_CORRUPT:
            raise damaged(source) from error
        raise StorageError(f"Cannot {task}: {error}.") from error
