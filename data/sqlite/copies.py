"""Whole, verified copies of a database."""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from data.errors import UnusableDatabase

_PAGES_A_STEP = 2048


class CopyCancelled(Exception):
    """The copy was cancelled."""


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(
        sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, isolation_level=None, timeout=10)
    )


def lenient_text(text: bytes) -> str:
    """Decode text even if damaged, so that it spoils only its own row, where a checksum catches it."""
    return text.decode(errors="replace")


def verify(connection: sqlite3.Connection, path: Path) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path)


def damaged(path: Path) -> UnusableDatabase:
    return UnusableDatabase(f"{path} is damaged. Use `bastion restore` with an earlier backup.")


@contextmanager
def staged_beside(target: Path) -> Iterator[Path]:
    """Yield an empty file for the caller to fill and rename. Otherwise it is deleted."""
    staged = target.with_name(f"{target.name}.{secrets.token_hex(4)}.partial")
    staged.touch(0o600, exist_ok=False)
    try:
        yield staged
    finally:
        for ending in ("", "-wal", "-shm"):
            Path(f"{staged}{ending}").unlink(missing_ok=True)


@contextmanager
def filling(staged: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(staged, isolation_level=None)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        yield copy
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable from a read-only disk
    with staged.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def staged_copy(source: Path, target: Path) -> Iterator[Path]:
    with staged_beside(target) as staged:
        with filling(staged) as copy:
            copy_into(copy, source)
        yield staged


def copy_into(copy: sqlite3.Connection, source: Path, is_cancelled: Callable[[], bool] = bool) -> None:
    def step(*_: int) -> None:
        if is_cancelled():
            raise CopyCancelled

    # The source is only ever opened by SQLite: closing it by other means drops this process's locks on it.
    with read_only(source) as original:
        # One snapshot for all the steps, or each move played would start the copy again.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchall()
        original.backup(copy, pages=_PAGES_A_STEP, progress=step)
    copy.set_progress_handler(is_cancelled, 100_000)
    try:
        verify(copy, source)
    finally:
        step()
