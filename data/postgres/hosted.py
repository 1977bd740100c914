"""A PostgreSQL database as its operator sees it. `Storage` says what each method promises."""

from __future__ import annotations

import asyncio
import logging
import shlex
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

import asyncpg

from data.address import PostgresUrl
from data.database import Database
from data.errors import DatabaseBusy, DatabaseDown, StorageError, UnusableDatabase
from data.postgres import transfer, versions
from data.postgres.connect import (
    FAILURES,
    ConnectionRejected,
    UntrustedCertificate,
    open_connection,
    storage_error,
)
from data.postgres.poolers import require_own_session
from data.postgres.pools import PostgresDatabase
from data.schema import migrations
from data.sqlite import backups, locks

log = logging.getLogger(__name__)

Result = TypeVar("Result")

_TIMEOUT_SECONDS = 10
_PG_DUMP = b"PGDMP"
_NO_PRIVILEGE = (asyncpg.InsufficientPrivilegeError, asyncpg.InvalidSchemaNameError)


class PostgresServer:
    """A PostgreSQL `Storage`. Each method but `connect` runs its own event loop, so call it in a thread."""

    def __init__(self, url: PostgresUrl, folder: Path) -> None:
        self._url = url
        self.stem = folder / f"{url.name or 'bastion'}.postgresql"

    def format(self) -> int:
        return self._run(lambda connection: versions.format_of(connection, self._url, len(migrations())))

    def examine(self) -> int:
        async def examine(connection: asyncpg.Connection) -> int:
            version = await versions.format_of(connection, self._url, len(migrations()))
            await connection.execute(
                "UPDATE bastion_format SET version = 0 WHERE FALSE" if version else versions.MARKER
            )
            await connection.execute("ROLLBACK AND CHAIN")
            return version

        return self._run(examine, for_the_bot=True)

    def prepare(self) -> None:
        async def prepare(connection: asyncpg.Connection) -> None:
            scripts = migrations()
            version = await versions.lock_format(connection, self._url, len(scripts))
            if 0 < version < len(scripts):
                backup = Path(f"{self.stem}.format-{version}.backup")
                await self._set_aside(connection, version, backup, "upgrade")
                log.info(
                    "Upgrading the database to format %d. The old one is kept as %s", len(scripts), backup
                )
            await versions.migrate(connection, scripts, version)

        self._run(prepare, for_the_bot=True)

    async def connect(self) -> Database:
        return await PostgresDatabase.connect(self._url)

    def in_use(self) -> AbstractContextManager[None]:
        """Do nothing: each of the bot's connections holds the lock itself, so it returns after an outage."""
        return nullcontext()

    def back_up(
        self, target: Path, *, overwrite: bool = False, is_cancelled: Callable[[], bool] = bool
    ) -> None:
        async def back_up(connection: asyncpg.Connection) -> None:
            await connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            if not (version := await versions.format_of(connection, self._url, len(migrations()))):
                raise UnusableDatabase(f"There is nothing in {self._url} yet. Check BASTION_DATABASE.")
            with self._file(target, overwrite=overwrite) as copy:
                await transfer.download(connection, copy, version, is_cancelled)

        self._run(back_up)

    def restore(self, backup: Path, now: datetime) -> Path | None:
        async def restore(connection: asyncpg.Connection, source: sqlite3.Connection) -> Path | None:
            kept = backups.replaced_name(self.stem, now)
            if version := await versions.lock_format(connection, self._url, len(migrations())):
                await self._set_aside(connection, version, kept, "restore")
            await self._fill(connection, source, version, lambda *_: None)
            return kept if version else None

        with backups.explained(f"restore {backup} to {self._url}", backup):
            self._refuse_a_dump(backup)
            backups.require_backup(backup)
            with backups.upgraded_copy(backup) as source:
                return self._run(lambda connection: restore(connection, source))

    def copy_from(self, database: Path, progress: transfer.Progress) -> int:
        """Fill an empty database from an SQLite one, all or nothing, and count the rows."""

        async def copy(connection: asyncpg.Connection) -> int:
            if await versions.lock_format(connection, self._url, len(migrations())):
                raise StorageError(f"{self._url} already has data. Name an empty database.")
            with backups.explained(f"copy {database}", database), backups.upgraded_copy(database) as source:
                return await self._fill(connection, source, 0, progress)

        with backups.explained(f"copy {database}", database):
            backups.require_database(database)
        running = f"A bot is running on {database}. Stop it first, or its next moves would be left behind."
        has_been_run = Path(f"{database}.lock").exists()
        with locks.hold(database, "lock", alone=True, if_taken=running) if has_been_run else nullcontext():
            return self._run(copy)

    def _refuse_a_dump(self, backup: Path) -> None:
        with suppress(OSError), backup.open("rb") as file:
            if file.read(len(_PG_DUMP)) == _PG_DUMP:
                raise StorageError(
                    f"{backup} is from pg_dump. Stop the bot, and run: pg_restore --clean --if-exists "
                    f"--single-transaction --dbname={self._url} {shlex.quote(str(backup))}"
                )

    async def _fill(
        self,
        connection: asyncpg.Connection,
        source: sqlite3.Connection,
        version: int,
        progress: transfer.Progress,
    ) -> int:
        try:
            await versions.migrate(connection, migrations(), version)
            return await transfer.upload(source, connection, progress)
        except transfer.CannotCopyRows as error:
            raise StorageError(f"Nothing was copied to {self._url}: {error}.") from None

    async def _set_aside(self, connection: asyncpg.Connection, version: int, target: Path, task: str) -> None:
        if not await versions.lock_out_bots(connection):
            raise DatabaseBusy(f"A bot is running on {self._url}. Stop every process, then {task}.")
        with self._file(target, overwrite=True, in_own_folder=True) as copy:
            await transfer.download(connection, copy, version, bool)

    @contextmanager
    def _file(
        self, target: Path, *, overwrite: bool, in_own_folder: bool = False
    ) -> Iterator[sqlite3.Connection]:
        with backups.explained(f"back up {self._url} to {target}", target):
            if in_own_folder:
                target.parent.mkdir(0o700, parents=True, exist_ok=True)
            with backups.new_backup(target, overwrite=overwrite) as copy:
                yield copy

    def _run(
        self, work: Callable[[asyncpg.Connection], Awaitable[Result]], *, for_the_bot: bool = False
    ) -> Result:
        """Run work in one transaction, which the server undoes if this process fails or is killed."""

        async def run() -> Result:
            # A named statement would stay behind in a pooler's session, and clash with the next run's.
            connection = await open_connection(self._url, _TIMEOUT_SECONDS, statement_cache_size=0)
            try:
                if for_the_bot:
                    await require_own_session(connection, self._url, _TIMEOUT_SECONDS)
                await connection.execute("BEGIN")
                result = await work(connection)
                await connection.execute("COMMIT")
                return result
            finally:
                connection.terminate()

        try:
            return asyncio.run(run())
        except (DatabaseDown, *FAILURES) as error:
            raise self._explained(error) from None

    def _explained(self, error: Exception) -> StorageError:
        failure = error if isinstance(error, StorageError) else storage_error(error)
        if isinstance(error, ConnectionRejected):
            return UnusableDatabase(
                f"Cannot use {self._url}: {failure}. Correct the URL, or the server's setup."
            )
        if isinstance(error, UntrustedCertificate):
            return DatabaseDown(f"Cannot use {self._url}: {failure}. Check the host's name and sslrootcert.")
        if isinstance(error, _NO_PRIVILEGE):
            return UnusableDatabase(
                f"Cannot use {self._url}: {failure}. Make this user the database's owner."
            )
        if isinstance(failure, DatabaseDown):
            return DatabaseDown(
                f"Cannot reach {self._url}: {failure}. Check the URL, and that the server is up."
            )
        return StorageError(f"Cannot use {self._url}: {failure}.")
