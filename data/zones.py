"""Players' and servers' time zones."""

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
           WHERE player_id = $1 ORDER BY server_id""",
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
