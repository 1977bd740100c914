"""Databases to start a bot on, and a way to look inside one."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bastion.engine.moves import write_line
from bastion.engine.puzzles import starter
from data.sqlite import upgrading
from tests.support.loopback import Server
from tests.support.routes import Route, routes

_FIRST_DAILY_DEAL = 900_001
_SEARCHED_ENOUGH = 2**60


def connect(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(database, isolation_level=None, timeout=30))


def query(database: Path, sql: str, *values: object) -> list[Any]:
    with connect(database) as connection:
        return connection.execute(sql, values).fetchall()


def is_intact(database: Path) -> bool:
    is_sound = query(database, "PRAGMA integrity_check") == [("ok",)]
    return is_sound and not query(database, "PRAGMA foreign_key_check")


def today() -> date:
    return datetime.now(UTC).date()


def prepare(database: Path, known: Sequence[Route], day: date) -> None:
    """The solver has nothing left to do for these deals, or for the three days from that day on."""
    upgrading.prepare(database)
    dailies = routes(3, _FIRST_DAILY_DEAL)
    with connect(database) as connection:
        connection.executemany(
            "INSERT INTO deals (variant, deal, level, verdict, moves, line, searched) "
            "VALUES ('bastion', ?, ?, ?, ?, ?, ?)",
            [
                (*route.survey, len(route.moves), write_line(route.solution.moves), _SEARCHED_ENOUGH)
                for route in (*known, *dailies)
            ],
        )
        connection.executemany(
            "INSERT INTO dailies VALUES (?, ?)",
            [(str(day + timedelta(ahead)), route.deal) for ahead, route in enumerate(dailies)],
        )
        minis = [(str(day + timedelta(ahead - 1)), mini.write()) for ahead, mini in islice(starter(), 3)]
        connection.executemany("INSERT INTO minis VALUES (?, ?)", minis)


@contextmanager
def temporary(known: Sequence[Route] = ()) -> Iterator[Path]:
    with TemporaryDirectory(prefix="bastion-bench-") as folder:
        database = Path(folder, "bastion.sqlite3")
        prepare(database, known, today())
        yield database


def subscribe(database: Path, servers: Iterable[Server]) -> None:
    """As if each server's admin had asked for the daily post."""
    with connect(database) as connection:
        connection.executemany(
            "INSERT INTO servers (id, channel_id, hour) VALUES (?, ?, 0)",
            [(server.id, server.channel_id) for server in servers],
        )


def forget_lines(database: Path) -> None:
    """A hint then needs a search."""
    query(database, "UPDATE deals SET line = NULL, moves = NULL WHERE deal NOT IN (SELECT deal FROM dailies)")
