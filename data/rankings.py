"""Daily wins, and the rankings that follow."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.members import may_rank
from data.records import every, numbers


class Ranked(NamedTuple):
    place: int
    player_id: int
    moves: int
    aided: bool
    points: float
    days: int
    line: int
    total: int


# In SQLite, CROSS JOIN fixes the order, so the work follows the size of this server and no other's.
_MEMBERS = "members CROSS JOIN players"
_IN_SERVER = f"members.server_id = $1 AND players.id = members.player_id AND {may_rank('$1')}"
_WINS = f"{_MEMBERS} CROSS JOIN daily_wins AS wins"
_WON_HERE = f"{_IN_SERVER} AND wins.player_id = players.id AND wins.in_time"

_TOTALS = f"""
    SELECT members.player_id, count(*) AS days, min(wins.moves) AS moves,
           min(CAST(wins.aided AS INTEGER)) AS aided, min(wins.won_at) AS won_at,
           round(sum(100.0 * deals.moves / wins.moves / (1 + CAST(wins.aided AS INTEGER))), 6) AS points
    FROM {_WINS} CROSS JOIN dailies CROSS JOIN deals
    WHERE {_WON_HERE} AND wins.day BETWEEN $2 AND $3 AND dailies.day = wins.day
      AND deals.variant = 'bastion' AND deals.deal = dailies.deal
    GROUP BY members.player_id
"""


async def standings(
    db: Session,
    server_id: int,
    first: date,
    last: date,
    *,
    by_points: bool,
    skip: int,
    count: int,
    asker: int,
) -> list[Ranked]:
    """One page of a ranking, and the asker's row wherever it is. Ties share a place, first winner first."""
    order = "points DESC" if by_points else "aided, moves"
    return await every(
        db,
        Ranked,
        f"""SELECT * FROM (
                SELECT rank() OVER (ORDER BY {order}) AS place, player_id, moves, aided, points, days,
                       row_number() OVER (ORDER BY {order}, won_at, player_id) AS line,
                       count(*) OVER () AS total
                FROM ({_TOTALS}) AS totals) AS ranked
            WHERE line > $4 AND line <= $5 OR player_id = $6 OR line = total
            ORDER BY line""",
        *(server_id, str(first), str(last), skip, skip + count, asker),
    )


async def players_in_slot(db: Session, server_id: int, slot: str, kind: str) -> int:
    sql = f"""SELECT count(*) FROM {_MEMBERS} CROSS JOIN games
              WHERE {_IN_SERVER} AND games.player_id = players.id
                AND slot = $2 AND state = 'open' AND kind = $3"""
    return (await numbers(db, sql, server_id, slot, kind))[0]


async def server_streak(db: Session, server_id: int, last_day: date) -> int:
    """Days in a row, ending on `last_day`, that someone here won in time."""
    days = await db.rows(
        f"""WITH RECURSIVE streak(day) AS (
                SELECT day FROM dailies WHERE day = $2 UNION ALL
                SELECT (SELECT max(day) FROM dailies WHERE day < streak.day) FROM streak
                WHERE EXISTS (SELECT 1 FROM {_WINS} WHERE {_WON_HERE} AND wins.day = streak.day))
            SELECT day FROM streak""",
        (server_id, str(last_day)),
    )
    won = (date.fromisoformat(row[0]) for row in days[:-1])
    return sum((last_day - day).days == back for back, day in enumerate(won))


async def days_won(db: Session, player_id: int) -> set[date]:
    rows = await db.rows(
        """SELECT day FROM daily_wins WHERE player_id = $1
           UNION SELECT day FROM mini_wins WHERE player_id = $1""",
        (player_id,),
    )
    return {date.fromisoformat(row[0]) for row in rows}


async def keep_best_win(
    db: Session, player_id: int, day: date, moves: int, aided: bool, in_time: bool, now_ms: int
) -> None:
    """A late win never replaces another, so the ranking stays as it closed."""
    await db.write(
        """INSERT INTO daily_wins (player_id, day, moves, aided, in_time, won_at)
           VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (player_id, day)
           DO UPDATE SET moves = excluded.moves, aided = excluded.aided, won_at = excluded.won_at
           WHERE excluded.in_time
             AND (excluded.aided, excluded.moves) < (daily_wins.aided, daily_wins.moves)""",
        (player_id, str(day), moves, aided, in_time, now_ms),
    )
