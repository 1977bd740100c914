"""What can go wrong with the database, in terms that do not need sqlite3."""

import sqlite3


class StorageError(Exception):
    """The database could not do what was asked, and nothing changed."""


class DatabaseBusy(StorageError):
    """Something else has held the database for too long."""


class DiskFull(StorageError):
    """The disk is full, or takes no more writes."""


class UnusableDatabase(StorageError):
    """The file cannot be this bot's database. The message is one plain line for the operator."""


def primary_code(error: Exception) -> int:
    """SQLite's result code without its extended part, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def storage_error(error: sqlite3.Error) -> StorageError:
    code = primary_code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return DatabaseBusy(str(error))
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY):
        return DiskFull(str(error))
    return StorageError(str(error))
