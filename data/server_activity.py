"""How many have played a server's Mini or full deal on each day, among those who may be ranked there."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.rankings.standings import PEOPLE, ranks_here
from data.records import every, record


class DayOfPlay(NamedTuple):
    day: date
    players: int = 0
    newcomers: int = 0


class Players(NamedTuple):
    players: int
    newcomers: int
    came_back: int  # those of the newcomers who played again on a later day


# To play is to begin a day's game here, or to earn a result here on its day.
_PLAYS = """SELECT player_id, day FROM results WHERE server_id = $1 AND entered_on <= day AND {0}
            UNION SELECT player_id, day FROM games
            WHERE started_in = $1 AND kind IN ('mini', 'daily') AND {0}"""
_RECENT = f"""
    WITH plays AS ({_PLAYS.format("day BETWEEN $2 AND $3")}),
    spans AS (SELECT player_id, min(day) AS first_day, count(*) AS days FROM plays GROUP BY player_id),
    counted AS MATERIALIZED (
        SELECT spans.*, NOT EXISTS ({_PLAYS.format("day < $2 AND player_id = spans.player_id")}) AS is_new
        FROM spans {PEOPLE} WHERE {ranks_here("spans.player_id")})"""


async def by_day(db: Session, server_id: int, first: date, last: date) -> list[DayOfPlay]:
    sql = f"""{_RECENT} SELECT day, count(*), count(*) FILTER (WHERE is_new AND day = first_day)
              FROM plays JOIN counted USING (player_id) GROUP BY day"""
    return await every(db, DayOfPlay, sql, server_id, str(first), str(last))


async def in_all(db: Session, server_id: int, first: date, last: date) -> Players:
    sql = f"""{_RECENT} SELECT count(*), count(*) FILTER (WHERE is_new),
                               count(*) FILTER (WHERE is_new AND days > 1) FROM counted"""
    return record(Players, (await db.rows(sql, (server_id, str(first), str(last))))[0])
