"""SQLite's result codes, as Bastion's own errors."""

import sqlite3

from data.errors import DatabaseBusy, DiskFull, StorageError


def primary_code(error: Exception) -> int:
    """Return SQLite's result code without its extended part, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def storage_error(error: sqlite3.Error) -> StorageError:
    code = primary_code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return DatabaseBusy(str(error))
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
        return DiskFull(str(error))
    return StorageError(str(error))
