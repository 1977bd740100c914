"""Wins, the results that they become in each server, and each member's totals."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import Section, numbered
from data.records import columns, every, one, slots
from data.zones import stored_days


class Win(NamedTuple):
    day: date
    contest: str
    score: int
    aided: bool
    won_at: int
    par: int | None  # of the day's deal


class NewResult(NamedTuple):
    server_id: int
    day: str
    contest: str
    player_id: int
    score: int
    aided: bool
    points: float
    won_at: int
    entered_on: str


class StoredResult(NamedTuple):
    score: int
    aided: bool
    struck: bool


class Priced(NamedTuple):
    score: int
    aided: bool
    points: float


_PAR = """(SELECT deals.moves FROM dailies
           JOIN deals ON deals.variant = 'bastion' AND deals.deal = dailies.deal WHERE dailies.day = {})"""
_ONE = "server_id = $1 AND day = $2 AND contest = $3 AND player_id = $4"


async def keep_best_win(
    db: Session, player_id: int, day: date, moves: int, aided: bool, in_time: bool, now_ms: int
) -> None:
    """A late win never replaces another, and one in time replaces any that was late."""
    await db.write(
        """INSERT INTO daily_wins (player_id, day, moves, aided, in_time, won_at)
           VALUES ($1, $2, $3, $4, $5, $6)
           ON CONFLICT (player_id, day) DO UPDATE
           SET moves = excluded.moves, aided = excluded.aided, won_at = excluded.won_at, in_time = TRUE
           WHERE excluded.in_time AND (NOT daily_wins.in_time
               OR (excluded.aided, excluded.moves) < (daily_wins.aided, daily_wins.moves))""",
        (player_id, str(day), moves, aided, in_time, now_ms),
    )


async def wins_in_time(db: Session, player_id: int) -> list[Win]:
    return await every(
        db,
        Win,
        f"""SELECT day, 'deal', moves, aided, won_at, {_PAR.format("daily_wins.day")}
            FROM daily_wins WHERE player_id = $1 AND in_time
            UNION ALL SELECT day, 'mini', misses, aided, won_at, NULL
            FROM mini_wins WHERE player_id = $1 AND in_time""",
        player_id,
    )


async def won_deal_in_time(db: Session, player_id: int, day: date, moves: int, aided: bool) -> bool:
    """Tell whether a win at least as good as that one was made before the day ended."""
    sql = """SELECT 1 FROM daily_wins
             WHERE player_id = $1 AND day = $2 AND in_time AND (aided, moves) <= ($3, $4)"""
    return await db.row(sql, (player_id, str(day), aided, moves)) is not None


async def won_mini_in_time(db: Session, player_id: int, day: date) -> bool:
    sql = "SELECT 1 FROM mini_wins WHERE player_id = $1 AND day = $2 AND in_time"
    return await db.row(sql, (player_id, str(day))) is not None


async def is_first_mini(db: Session, player_id: int, day: date) -> bool:
    sql = "SELECT 1 FROM mini_wins WHERE player_id = $1 AND day < $2 LIMIT 1"
    return await db.row(sql, (player_id, str(day))) is None


async def par_of(db: Session, day: date) -> int | None:
    ((par,),) = await db.rows(f"SELECT {_PAR.format('$1')}", (str(day),))
    return None if par is None else int(par)


async def days_of(db: Session, deal: int) -> set[date]:
    return await stored_days(db, "SELECT day FROM dailies WHERE deal = $1", deal)


async def enter(db: Session, results: Iterable[NewResult]) -> None:
    """Each stands unless the player has as good a one there. One that was struck stays struck."""
    await db.write_many(
        f"""INSERT INTO results ({columns(NewResult)}) VALUES ({slots(len(NewResult._fields))})
            ON CONFLICT (server_id, day, contest, player_id) DO UPDATE
            SET score = excluded.score, aided = excluded.aided, points = excluded.points,
                won_at = excluded.won_at
            WHERE (excluded.aided, excluded.score) < (results.aided, results.score)""",
        list(results),
    )


async def get(db: Session, server_id: int, day: date, contest: str, player_id: int) -> StoredResult | None:
    sql = f"SELECT {columns(StoredResult)} FROM results WHERE {_ONE}"
    return await one(db, StoredResult, sql, server_id, str(day), contest, player_id)


async def has_more_than(db: Session, server_id: int, day: date, contest: str, count: int) -> bool:
    sql = "SELECT 1 FROM results WHERE server_id = $1 AND day = $2 AND contest = $3 LIMIT 1 OFFSET $4"
    return await db.row(sql, (server_id, str(day), contest, count)) is not None


async def strike(db: Session, server_id: int, day: date, contest: str, player_id: int, struck: bool) -> bool:
    """Return False if there is no such result."""
    sql = f"UPDATE results SET struck = $5 WHERE {_ONE} RETURNING 1"
    return bool(await db.write(sql, (server_id, str(day), contest, player_id, struck)))


async def add_up(db: Session, server_id: int, player_id: int) -> None:
    await db.write(
        """INSERT INTO totals
           SELECT server_id, contest, player_id, sum(CASE WHEN struck THEN 0 ELSE points END),
                  sum(CASE WHEN struck THEN 0 ELSE 1 END), min(won_at)
           FROM results WHERE player_id = $2 AND server_id = $1 GROUP BY server_id, contest, player_id
           ON CONFLICT (server_id, contest, player_id)
           DO UPDATE SET points = excluded.points, days = excluded.days, won_at = excluded.won_at""",
        (server_id, player_id),
    )


async def prices(db: Session, day: date) -> list[Priced]:
    sql = f"SELECT DISTINCT {columns(Priced)} FROM results WHERE day = $1 AND contest = 'deal'"
    return await every(db, Priced, sql, str(day))


async def reprice(db: Session, day: date, old: Priced, points: float) -> None:
    alike = "day = $1 AND contest = 'deal' AND score = $2 AND aided = $3 AND points = $4"
    await db.write(
        f"""UPDATE totals SET points = points + $5 WHERE (server_id, contest, player_id) IN (
                SELECT server_id, contest, player_id FROM results WHERE {alike} AND NOT struck)""",
        (str(day), *old, points - old.points),
    )
    await db.write(f"UPDATE results SET points = $5 WHERE {alike}", (str(day), *old, points))


EXPORT = [
    Section("daily_wins", "day, moves, aided, in_time, won_at", "daily_wins WHERE player_id = $1"),
    numbered("results", "server_id, day, contest, score, aided, points, won_at, entered_on, struck"),
    numbered("win_facts", "day, contest, score, aided, tries, undos, seconds, list_moves, played"),
    numbered("titles", "server_id, last_day, period, contest, points, days"),
    Section("streak_milestones", "day, days", "milestones WHERE player_id = $1"),
    numbered("role_holders", "server_id, role_id"),
]
