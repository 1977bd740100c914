"""The days that make a streak, and its milestones.

A spared day counts as neither won nor missed. A server is spared the days on which it lacked the bot.
Older databases also hold the days that a change of time zone cut short.
"""

from datetime import date

from data.database import Session
from data.rankings.standings import PEOPLE, ranks_here
from data.zones import stored_days


async def of_player(db: Session, player_id: int) -> tuple[set[date], set[date]]:
    """Return the days that the player won in either contest, and those that are spared."""
    won = """SELECT day FROM daily_wins WHERE player_id = $1
             UNION SELECT day FROM mini_wins WHERE player_id = $1"""
    spared = "SELECT day FROM spared_days WHERE player_id = $1"
    return await stored_days(db, won, player_id), await stored_days(db, spared, player_id)


async def of_server(db: Session, server_id: int, last: date) -> tuple[set[date], set[date]]:
    """Return the days up to `last` that anyone here won in either contest, and those that are spared."""
    won = f"""WITH RECURSIVE played(day) AS (
                  SELECT max(day) FROM results WHERE server_id = $1 AND day <= $2 UNION ALL
                  SELECT (SELECT max(day) FROM results WHERE server_id = $1 AND day < played.day) FROM played
                  WHERE played.day IS NOT NULL)
              SELECT day FROM played WHERE EXISTS (
                  SELECT 1 FROM results {PEOPLE}
                  WHERE results.server_id = $1 AND results.day = played.day AND NOT struck
                    AND {ranks_here("results.player_id")})"""
    spared = "SELECT day FROM spared_server_days WHERE server_id = $1"
    return await stored_days(db, won, server_id, str(last)), await stored_days(db, spared, server_id)


async def add_milestone(db: Session, player_id: int, day: date, days: int) -> None:
    sql = "INSERT INTO milestones VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await db.write(sql, (player_id, str(day), days))
