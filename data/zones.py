"""Players' and servers' time zones, and the days that a change of zone has cut short."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import every


class Place(NamedTuple):
    """A place is a server where a player has played."""

    server_id: int
    zone: str | None
    first_day: date | None
    has_left: bool


async def stored_days(db: Session, sql: str, *values: object) -> set[date]:
    return {date.fromisoformat(row[0]) for row in await db.rows(sql, values)}


async def places(db: Session, player_id: int) -> list[Place]:
    return await every(
        db,
        Place,
        """SELECT server_id, zone, first_day, has_left FROM members LEFT JOIN servers ON id = server_id
           WHERE player_id = $1""",
        player_id,
    )


async def of_player(db: Session, player_id: int) -> str | None:
    row = await db.row("SELECT zone FROM players WHERE id = $1", (player_id,))
    return row[0] if row else None


async def set_for_player(db: Session, player_id: int, zone: str) -> None:
    await db.write("UPDATE players SET zone = $2 WHERE id = $1", (player_id, zone))


async def has_begun(db: Session, server_id: int, first: date, last: date) -> bool:
    """Tell whether the server has a post or a result for any of these days."""
    where = "WHERE server_id = $1 AND day BETWEEN $2 AND $3"
    sql = f"SELECT 1 FROM posts {where} UNION ALL SELECT 1 FROM results {where} LIMIT 1"
    return await db.row(sql, (server_id, str(first), str(last))) is not None


def _has_missed_none(player_id: str) -> str:
    """Write the condition that the player has won every spared day from $3, and before $4."""
    return f"""NOT EXISTS (
        SELECT 1 FROM spared_days AS spared WHERE spared.player_id = {player_id} AND day >= $3 AND day < $4
        AND NOT EXISTS (SELECT 1 FROM daily_wins WHERE player_id = spared.player_id AND day = spared.day)
        AND NOT EXISTS (SELECT 1 FROM mini_wins WHERE player_id = spared.player_id AND day = spared.day))"""


async def spare_player(db: Session, player_id: int, days: Iterable[date], since: date, today: date) -> None:
    """Excuse these days from a streak, unless they missed a spared day between `since` and yesterday."""
    await db.write_many(
        f"""INSERT INTO spared_days SELECT id, $2 FROM players WHERE id = $1 AND {_has_missed_none("$1")}
            ON CONFLICT DO NOTHING""",
        [(player_id, str(day), str(since), str(today)) for day in days],
    )


async def spare_server(db: Session, server_id: int, days: Iterable[date], since: date, today: date) -> None:
    """Excuse these days for the server and each of its members, on the terms of `spare_player`."""
    rows = [(server_id, str(day), str(since), str(today)) for day in days]
    await db.write_many(
        """INSERT INTO spared_server_days SELECT CAST($1 AS BIGINT), $2 WHERE NOT EXISTS (
               SELECT 1 FROM spared_server_days AS spared WHERE server_id = $1 AND day >= $3 AND day < $4
               AND NOT EXISTS (SELECT 1 FROM results WHERE server_id = $1 AND day = spared.day))
           ON CONFLICT DO NOTHING""",
        rows,
    )
    await db.write_many(
        f"""INSERT INTO spared_days SELECT player_id, $2 FROM members
            WHERE server_id = $1 AND NOT has_left AND {_has_missed_none("members.player_id")}
            ON CONFLICT DO NOTHING""",
        rows,
    )


async def unspare_player(db: Session, player_id: int, first: date) -> None:
    await db.write("DELETE FROM spared_days WHERE player_id = $1 AND day >= $2", (player_id, str(first)))


async def unspare_server(db: Session, server_id: int, first: date) -> None:
    """Take back the spared days from `first` on, for the server and for each of its members."""
    values = server_id, str(first)
    await db.write("DELETE FROM spared_server_days WHERE server_id = $1 AND day >= $2", values)
    await db.write(
        """DELETE FROM spared_days WHERE day >= $2
           AND player_id IN (SELECT player_id FROM members WHERE server_id = $1 AND NOT has_left)""",
        values,
    )


async def spared_for_player(db: Session, player_id: int) -> set[date]:
    return await stored_days(db, "SELECT day FROM spared_days WHERE player_id = $1", player_id)


async def spared_for_server(db: Session, server_id: int) -> set[date]:
    return await stored_days(db, "SELECT day FROM spared_server_days WHERE server_id = $1", server_id)
