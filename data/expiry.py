"""Dormant servers, idle players, and the count of days by which both expire."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import numbers, one

DAYS_RUN = "(SELECT count(*) FROM days_run)"
DORMANT = "(SELECT id FROM dormant_servers)"


class StoredCounts(NamedTuple):
    players: int
    results: int
    titles: int
    hidden: int
    races: int
    challenges: int
    group_games: int


async def note_day(db: Session, day: date) -> None:
    await db.write("INSERT INTO days_run VALUES ($1) ON CONFLICT DO NOTHING", (str(day),))


async def make_dormant(db: Session, server_id: int, now: int) -> None:
    await db.write("DELETE FROM joined_servers WHERE id = $1", (server_id,))
    sql = f"INSERT INTO dormant_servers VALUES ($1, $2, {DAYS_RUN}) ON CONFLICT DO NOTHING"
    await db.write(sql, (server_id, now))


async def end_dormancy(db: Session, server_id: int) -> int | None:
    """Return when the server went dormant, or None if it was not dormant."""
    rows = await db.write("DELETE FROM dormant_servers WHERE id = $1 RETURNING since", (server_id,))
    return int(rows[0][0]) if rows else None


async def is_dormant(db: Session, server_id: int) -> bool:
    return await db.row("SELECT 1 FROM dormant_servers WHERE id = $1", (server_id,)) is not None


async def dormant(db: Session) -> list[int]:
    return await numbers(db, "SELECT id FROM dormant_servers")


async def expired_servers(db: Session, now: int, days: int) -> list[int]:
    """List those dormant for that long both by the clock and by the days that the bot has run."""
    sql = f"SELECT id FROM dormant_servers WHERE since <= $1 AND days_run < {DAYS_RUN} - $2"
    return await numbers(db, sql, now - days * 86400, days)


async def spare_days(db: Session, server_id: int, days: Iterable[date]) -> None:
    """Keep these days from breaking the server's streak."""
    sql = "INSERT INTO spared_server_days (server_id, day) VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await db.write_many(sql, [(server_id, str(day)) for day in days])


async def counts(db: Session, server_id: int) -> StoredCounts | None:
    tables = ("members", "results", "titles", "hidden_members", "races", "challenges", "together_boards")
    each = ", ".join(f"(SELECT count(*) FROM {table} WHERE server_id = $1) AS {table}" for table in tables)
    return await one(db, StoredCounts, f"SELECT {each}", server_id)


async def note_seen(db: Session, player_id: int) -> None:
    await db.write(f"UPDATE players SET last_seen = {DAYS_RUN} WHERE id = $1", (player_id,))


async def idle_players(db: Session, days: int, most: int) -> list[int]:
    return await numbers(db, f"SELECT id FROM players WHERE last_seen < {DAYS_RUN} - $1 LIMIT $2", days, most)


async def is_idle(db: Session, player_id: int, days: int) -> bool:
    sql = f"SELECT 1 FROM players WHERE id = $1 AND last_seen < {DAYS_RUN} - $2"
    return await db.row(sql, (player_id, days)) is not None
