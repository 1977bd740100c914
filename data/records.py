"""Rows as typed records, whichever database they came from."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from data.database import Session

Record = TypeVar("Record", bound=NamedTuple)


def record(kind: type[Record], row: Iterable[Any]) -> Record:
    """Make a record from a row with its fields in order. Raise ValueError or TypeError if it is damaged."""
    return kind._make(
        [None if value is None else read(value) for read, value in zip(_readers(kind), row, strict=True)]
    )


async def one(db: Session, kind: type[Record], sql: str, *values: object) -> Record | None:
    row = await db.row(sql, values)
    return None if row is None else record(kind, row)


async def every(db: Session, kind: type[Record], sql: str, *values: object) -> list[Record]:
    return [record(kind, row) for row in await db.rows(sql, values)]


async def numbers(db: Session, sql: str, *values: object) -> list[int]:
    return [int(row[0]) for row in await db.rows(sql, values)]


def columns(kind: type[Record]) -> str:
    return ", ".join(kind._fields)


def slots(count: int) -> str:
    return ", ".join(f"${number + 1}" for number in range(count))


@cache
def _readers(kind: type) -> list[Callable[[Any], object]]:
    types = [(get_args(hint) or [hint])[0] for hint in get_type_hints(kind).values()]
    return [date.fromisoformat if each is date else each for each in types]
