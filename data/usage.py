"""How much the bot is used, and what is failing, for its operator."""

from datetime import date, timedelta
from typing import NamedTuple

from data.database import Session
from data.records import every, record

_EPOCH, _SECONDS_A_DAY = date(1970, 1, 1), 86_400


class Totals(NamedTuple):
    servers: int
    posting: int
    paused: int
    players: int
    games: int


class DayOfUse(NamedTuple):
    """These are counted from the games that were started on a UTC day."""

    day: date
    servers: int = 0
    players: int = 0
    came_back: int = 0  # those of the players who had also started one on an earlier day
    games: int = 0
    won: int = 0


class FailingServer(NamedTuple):
    id: int
    paused: bool
    failure: str
    failed_at: int


async def totals(db: Session) -> Totals:
    rows = await db.rows(
        """SELECT (SELECT count(*) FROM joined_servers), count(*) FILTER (WHERE NOT paused),
                  count(*) FILTER (WHERE paused),
                  (SELECT count(*) FROM players WHERE group_server_id IS NULL),
                  (SELECT count(*) FROM games)
           FROM servers
           WHERE NOT stopped AND id NOT IN (SELECT id FROM dormant_servers)"""
    )
    return record(Totals, rows[0])


async def is_empty(db: Session) -> bool:
    """Tell whether nobody has played, and no server has been set up."""
    return not await db.rows("SELECT 1 FROM players UNION ALL SELECT 1 FROM servers LIMIT 1")


async def by_day(db: Session, days: list[date]) -> list[DayOfUse]:
    rows = await db.rows(
        f"""WITH recent AS (
                SELECT started_at / {_SECONDS_A_DAY} AS number, server_id, best_moves,
                       CASE WHEN group_server_id IS NULL THEN player_id END AS player_id
                FROM games JOIN players ON players.id = games.player_id WHERE started_at >= $1
            ), firsts AS (
                SELECT player_id, min(started_at) / {_SECONDS_A_DAY} AS first_number
                FROM games WHERE player_id IN (SELECT player_id FROM recent) GROUP BY player_id)
            SELECT number, count(DISTINCT server_id), count(DISTINCT player_id),
                   count(DISTINCT player_id) FILTER (WHERE first_number < number), count(*), count(best_moves)
            FROM recent LEFT JOIN firsts USING (player_id) GROUP BY number""",
        ((min(days) - _EPOCH).days * _SECONDS_A_DAY,),
    )
    counts = {_EPOCH + timedelta(number): counts for number, *counts in rows}
    return [DayOfUse(day, *counts.get(day, ())) for day in days]


async def failing_servers(db: Session) -> list[FailingServer]:
    """List the servers that have had no post since their last failure, the latest first."""
    return await every(
        db,
        FailingServer,
        """SELECT id, paused, failure, failed_at FROM servers
           WHERE failure IS NOT NULL AND NOT stopped AND NOT EXISTS (
               SELECT 1 FROM posts WHERE server_id = id AND message_id IS NOT NULL AND sent_at >= failed_at)
           ORDER BY failed_at DESC, id""",
    )
