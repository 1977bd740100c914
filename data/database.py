"""What the rest of Bastion sees of an open database, whichever kind it is."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol

Values = Sequence[Any]


class Row(Protocol):
    def __getitem__(self, name_or_place: Any, /) -> Any: ...
    def __iter__(self) -> Iterator[Any]: ...
    def __len__(self) -> int: ...
    def keys(self) -> Iterable[str]: ...


class Session(ABC):
    """Runs queries, on the database or in one transaction. Values fill $1, $2 and so on."""

    @abstractmethod
    async def rows(self, sql: str, values: Values = ()) -> list[Row]: ...

    async def row(self, sql: str, values: Values = ()) -> Row | None:
        return next(iter(await self.rows(sql, values)), None)

    async def write(self, sql: str, values: Values = ()) -> list[Row]:
        """Run a statement that changes something, and give back its RETURNING rows."""
        return await self.rows(sql, values)

    @abstractmethod
    async def write_many(self, sql: str, rows: Iterable[Values]) -> None:
        """Run one statement for each row of values: all of them, or none."""


class Database(Session):
    reports: Session  # for long reads, so that no tap waits behind one

    @abstractmethod
    def transaction(
        self, key: int | None = None, server_id: int | None = None
    ) -> AbstractAsyncContextManager[Session]:
        """Begin a transaction that locks a key, its servers and one more, or else everything. See `locks`."""

    async def write_many(self, sql: str, rows: Iterable[Values]) -> None:
        async with self.transaction() as session:
            await session.write_many(sql, rows)

    @abstractmethod
    async def takes_writes(self) -> bool:
        """Try a write, since reads go on working on a full disk or under a stuck lock."""

    @abstractmethod
    async def size(self) -> int:
        """Return the size in bytes."""

    @abstractmethod
    async def close(self) -> None: ...
