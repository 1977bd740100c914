"""PostgreSQL is stricter than SQLite, so each query is put to it once, with made-up values."""

import inspect
import pkgutil
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from enum import Enum
from importlib import import_module
from types import UnionType
from typing import Literal, get_args, get_origin, get_type_hints

import data
from data.database import Session
from data.errors import StorageError
from data.storage import open_database

DAY = date(2026, 1, 1)
EXAMPLES = {bool: True, int: 2**40, float: 1.5, str: str(DAY), date: DAY}


def made_up(kind):
    """Raises KeyError for a type that says too little."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return parts[0]
    if origin is tuple and ... not in parts:
        return tuple(map(made_up, parts))
    if origin in (dict, Mapping):
        return {made_up(parts[0]): made_up(parts[1])}
    if origin:
        return made_up(parts[0]) if origin is UnionType else [made_up(parts[0])]
    if hasattr(kind, "_fields"):
        return kind(*map(made_up, get_type_hints(kind).values()))
    return next(iter(kind)) if isinstance(kind, type(Enum)) else EXAMPLES[kind]


class Recorder(Session):
    def __init__(self, db):
        self.db, self.reports, self.tried, self.refused = db, self, set(), {}

    async def rows(self, sql, values=()):
        self.tried.add(sql)
        try:
            return await self.db.write(sql, values)
        except StorageError as error:
            if "violates" not in str(error):  # a made-up id breaks constraints, once the query is understood
                self.refused[sql] = str(error)
            return []

    async def write_many(self, sql, rows):
        for values in rows:
            await self.rows(sql, values)


async def test_postgres_understands_every_query(postgres_database):
    recorder = Recorder(await open_database(postgres_database))
    for module in pkgutil.iter_modules(data.__path__, "data."):
        for name, query in inspect.getmembers(import_module(module.name), inspect.iscoroutinefunction):
            if not name.startswith("_") and query.__module__ == module.name != "data.records":
                wanted = {
                    name: kind for name, kind in get_type_hints(query).items() if name not in ("db", "return")
                }
                with suppress(LookupError):  # as when it wanted the row that a constraint refused
                    await query(recorder, **{name: made_up(kind) for name, kind in wanted.items()})
    await recorder.db.close()
    assert not recorder.refused and len(recorder.tried) > 100
