"""The stock of puzzles, each day's Mini, and players' tries and ratings."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.records import columns, every, numbers, one, slots


class StoredRating(NamedTuple):
    rating: float
    deviation: float
    volatility: float


class StoredPuzzle(NamedTuple):
    number: int
    par: int
    rating: float
    deviation: float
    volatility: float
    puzzle: str


class Listed(NamedTuple):
    number: int
    par: int
    rating: float
    is_seen: bool


class Result(NamedTuple):
    is_won: bool
    idea: str
    rating: int
    gain: int


class MiniWin(NamedTuple):
    day: date
    misses: int
    aided: bool
    in_time: bool


class PastMini(NamedTuple):
    day: date
    memo: str


class RecentMini(NamedTuple):
    puzzle: str
    misses: int
    aided: bool


_IS_SEEN = (
    "EXISTS (SELECT 1 FROM puzzle_tries AS tries WHERE player_id = $1 AND tries.number = puzzles.number)"
)
_LISTED = f"SELECT number, par, rating, {_IS_SEEN} AS is_seen FROM puzzles"


async def get(db: Session, number: int) -> StoredPuzzle | None:
    return await one(
        db, StoredPuzzle, f"SELECT {columns(StoredPuzzle)} FROM puzzles WHERE number = $1", number
    )


async def add(db: Session, puzzles: Iterable[StoredPuzzle]) -> None:
    values = slots(len(StoredPuzzle._fields))
    sql = f"INSERT INTO puzzles ({columns(StoredPuzzle)}) VALUES ({values}) ON CONFLICT DO NOTHING"
    await db.write_many(sql, list(puzzles))


async def first_missing(db: Session) -> int:
    sql = """SELECT coalesce(min(number), 0) + 1 FROM puzzles
             WHERE NOT EXISTS (SELECT 1 FROM puzzles AS next WHERE next.number = puzzles.number + 1)"""
    return (await numbers(db, sql))[0]


async def nearest_unseen(db: Session, player_id: int, rating: float, count: int) -> list[Listed]:
    sql = f"{_LISTED} WHERE NOT {_IS_SEEN} ORDER BY abs(rating - $2), number LIMIT $3"
    return await every(db, Listed, sql, player_id, rating, count)


async def of_par(db: Session, player_id: int, par: int, count: int) -> list[Listed]:
    """Draw puzzles of that par at random, those that the player has not seen first."""
    return await every(
        db, Listed, f"{_LISTED} WHERE par = $2 ORDER BY is_seen, random() LIMIT $3", player_id, par, count
    )


async def rate_puzzle(db: Session, number: int, rating: StoredRating) -> None:
    sql = "UPDATE puzzles SET rating = $2, deviation = $3, volatility = $4 WHERE number = $1"
    await db.write(sql, (number, *rating))


async def rating_of(db: Session, player_id: int) -> StoredRating | None:
    sql = f"SELECT {columns(StoredRating)} FROM puzzle_ratings WHERE player_id = $1"
    return await one(db, StoredRating, sql, player_id)


async def rate_player(db: Session, player_id: int, rating: StoredRating) -> None:
    await db.write(
        """INSERT INTO puzzle_ratings VALUES ($1, $2, $3, $4) ON CONFLICT (player_id) DO UPDATE
           SET rating = excluded.rating, deviation = excluded.deviation, volatility = excluded.volatility""",
        (player_id, *rating),
    )


async def pending(db: Session, player_id: int) -> int | None:
    sql = "SELECT number FROM puzzle_tries WHERE player_id = $1 AND is_pending"
    return next(iter(await numbers(db, sql, player_id)), None)


async def latest_rated(db: Session, player_id: int) -> int | None:
    """Return the number of the puzzle that last moved the player's rating."""
    sql = """SELECT number FROM puzzle_tries WHERE player_id = $1 AND sequence >= 0
             ORDER BY sequence DESC LIMIT 1"""
    return next(iter(await numbers(db, sql, player_id)), None)


async def is_open(db: Session, player_id: int, slot: str) -> bool:
    sql = "SELECT 1 FROM games WHERE player_id = $1 AND slot = $2 AND state = 'open'"
    return await db.row(sql, (player_id, slot)) is not None


async def cancel_pending(db: Session, player_id: int) -> None:
    await db.write(
        "UPDATE puzzle_tries SET is_pending = FALSE WHERE player_id = $1 AND is_pending", (player_id,)
    )


async def meet(db: Session, player_id: int, number: int, is_rated: bool) -> None:
    """Only the first meeting is kept."""
    sql = (
        "INSERT INTO puzzle_tries (player_id, number, is_pending) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    )
    await db.write(sql, (player_id, number, is_rated))


async def has_met(db: Session, player_id: int, number: int) -> bool:
    sql = "SELECT 1 FROM puzzle_tries WHERE player_id = $1 AND number = $2"
    return await db.row(sql, (player_id, number)) is not None


async def met(db: Session, player_id: int) -> list[int]:
    return await numbers(db, "SELECT number FROM puzzle_tries WHERE player_id = $1", player_id)


async def has_played(db: Session, player_id: int) -> bool:
    """A board that was only opened does not count, unless it is a Mini; nor does an unfinished warm-up."""
    sql = """SELECT 1 FROM games WHERE player_id = $1 AND NOT (kind = 'warm-up' AND state = 'open')
                 AND (has_moved OR kind IN ('mini', 'past-mini') OR (puzzles != '' AND revision > 0))
             LIMIT 1"""
    return await db.row(sql, (player_id,)) is not None


async def decide(db: Session, player_id: int, number: int, result: Result) -> None:
    await db.write(
        """UPDATE puzzle_tries SET is_pending = FALSE, is_won = $3, idea = $4, rating = $5, gain = $6,
               sequence = (SELECT count(sequence) FROM puzzle_tries WHERE player_id = $1)
           WHERE player_id = $1 AND number = $2""",
        (player_id, number, *result),
    )


async def result(db: Session, player_id: int, number: int) -> Result | None:
    sql = f"SELECT {columns(Result)} FROM puzzle_tries WHERE player_id = $1 AND number = $2 AND sequence >= 0"
    return await one(db, Result, sql, player_id, number)


async def results(db: Session, player_id: int) -> list[Result]:
    sql = (
        f"SELECT {columns(Result)} FROM puzzle_tries WHERE player_id = $1 AND sequence >= 0 ORDER BY sequence"
    )
    return await every(db, Result, sql, player_id)


async def count_results(db: Session, player_id: int) -> int:
    return (await numbers(db, "SELECT count(sequence) FROM puzzle_tries WHERE player_id = $1", player_id))[0]


async def mini(db: Session, day: date) -> str | None:
    row = await db.row("SELECT puzzle FROM minis WHERE day = $1", (str(day),))
    return str(row[0]) if row else None


async def add_mini(db: Session, day: date, puzzle: str) -> None:
    await db.write("INSERT INTO minis VALUES ($1, $2) ON CONFLICT DO NOTHING", (str(day), puzzle))


async def add_mini_win(
    db: Session, player_id: int, day: date, misses: int, aided: bool, in_time: bool, now_ms: int
) -> None:
    await db.write(
        """INSERT INTO mini_wins (player_id, day, misses, aided, in_time, won_at)
           VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING""",
        (player_id, str(day), misses, aided, in_time, now_ms),
    )


async def add_watched_solution(db: Session, player_id: int, day: date) -> None:
    sql = "INSERT INTO watched_solutions VALUES ($1, $2) ON CONFLICT DO NOTHING"
    await db.write(sql, (player_id, str(day)))


async def has_watched_solution(db: Session, player_id: int, day: date) -> bool:
    sql = "SELECT 1 FROM watched_solutions WHERE player_id = $1 AND day = $2"
    return await db.row(sql, (player_id, str(day))) is not None


async def mini_wins(
    db: Session, player_id: int, first: date = date.min, last: date = date.max
) -> list[MiniWin]:
    sql = f"SELECT {columns(MiniWin)} FROM mini_wins WHERE player_id = $1 AND day BETWEEN $2 AND $3"
    return await every(db, MiniWin, sql, player_id, str(first), str(last))


async def count_minis_solved(db: Session, player_id: int) -> int:
    sql = """SELECT count(*) FROM games
             WHERE player_id = $1 AND kind IN ('mini', 'past-mini') AND best_moves IS NOT NULL"""
    return (await numbers(db, sql, player_id))[0]


async def past_minis_won(db: Session, player_id: int) -> list[PastMini]:
    sql = "SELECT day, memo FROM games WHERE player_id = $1 AND kind = 'past-mini' AND best_moves IS NOT NULL"
    return await every(db, PastMini, sql, player_id)


async def recent_minis(db: Session, player_id: int, count: int) -> list[RecentMini]:
    sql = f"""SELECT {columns(RecentMini)} FROM mini_wins JOIN minis USING (day)
              WHERE player_id = $1 ORDER BY day DESC LIMIT $2"""
    return await every(db, RecentMini, sql, player_id, count)


EXPORT = [
    Section("mini_wins", "day, misses, aided, in_time, won_at", "mini_wins WHERE player_id = $1"),
    Section("watched_solutions", "day", "watched_solutions WHERE player_id = $1"),
    Section("puzzle_rating", "rating, deviation, volatility", "puzzle_ratings WHERE player_id = $1"),
    Section(
        "puzzle_tries", "number, is_pending, is_won, idea, rating, gain", "puzzle_tries WHERE player_id = $1"
    ),
]
