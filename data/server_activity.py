"""How many have played a server's Mini or full deal on each day, among those who may be ranked there."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.rankings.standings import PEOPLE, ranks_here
from data.records import every


class DayOfPlay(NamedTuple):
    day: date
    players: int = 0
    newcomers: int = 0
    came_back: int = 0  # those of the newcomers who played again on a later day
    first_seen: int = 0  # those for whom it was the first day of the span


# To play is to begin a day's game here, or to earn a result here on its day.
_PLAYS = """SELECT player_id, day FROM results WHERE server_id {0} = $1 AND entered_on <= day AND {1}
            UNION ALL SELECT player_id, day FROM games
            WHERE started_in {0} = $1 AND kind IN ('mini', 'daily') AND {1}"""
_RECENT = _PLAYS.format("", "day BETWEEN $2 AND $3")
# The "+ 0" and "|| ''" leave only the player's index usable. The server's would be read once for each player.
_EARLIER = _PLAYS.format("+ 0", "day || '' < $2 AND player_id = spans.player_id")


async def by_day(db: Session, server_id: int, first: date, last: date) -> list[DayOfPlay]:
    sql = f"""
        WITH spans AS (
            SELECT player_id, day, min(day) OVER own AS first_day, max(day) OVER own AS last_day
            FROM (SELECT DISTINCT player_id, day FROM ({_RECENT}) AS recent) AS plays
            WINDOW own AS (PARTITION BY player_id)),
        counted AS MATERIALIZED (
            SELECT spans.*, CASE WHEN day = first_day THEN NOT EXISTS ({_EARLIER}) END AS is_new
            FROM spans {PEOPLE} WHERE {ranks_here("spans.player_id")})
        SELECT day, count(*), count(*) FILTER (WHERE is_new),
               count(*) FILTER (WHERE is_new AND last_day > day), count(*) FILTER (WHERE day = first_day)
        FROM counted GROUP BY day"""
    return await every(db, DayOfPlay, sql, server_id, str(first), str(last))
