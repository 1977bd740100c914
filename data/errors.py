"""What can go wrong with the database, whichever kind it is."""


class StorageError(Exception):
    """The database could not do what was asked, and nothing changed."""


class DatabaseBusy(StorageError):
    """Something else has held the database for too long."""


class DatabaseDown(DatabaseBusy):
    """The server cannot be reached. A write that was under way may have been saved."""


class DiskFull(StorageError):
    """The disk is full, or takes no more writes."""


class UnusableDatabase(StorageError):
    """It cannot be this bot's database. The message is one plain line for the operator."""
