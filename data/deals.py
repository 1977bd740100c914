"""What the solver has found out about deals, and which deal each day has."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import columns, numbers, one


class StoredDeal(NamedTuple):
    deal: int
    level: int
    verdict: str
    moves: int | None
    is_par: bool
    line: str | None
    searched: int


async def get(db: Session, variant: str, deal: int) -> StoredDeal | None:
    sql = f"SELECT {columns(StoredDeal)} FROM deals WHERE variant = $1 AND deal = $2"
    return await one(db, StoredDeal, sql, variant, deal)


async def add(db: Session, variant: str, deal: int, level: int, verdict: str) -> None:
    sql = "INSERT INTO deals (variant, deal, level, verdict) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING"
    await db.write(sql, (variant, deal, level, verdict))


async def offer_line(
    db: Session, variant: str, deal: int, line: str, moves: int, *, is_par: bool = False, searched: int = 0
) -> None:
    """Keep a winning line if it is the best so far."""
    await db.write(
        """UPDATE deals
           SET line = CASE WHEN moves <= $4 THEN line ELSE $3 END,
               moves = CASE WHEN moves <= $4 THEN moves ELSE $4 END,
               searched = CASE WHEN searched > $6 THEN searched ELSE $6 END,
               is_par = is_par OR $5, verdict = 'winnable'
           WHERE variant = $1 AND deal = $2""",
        (variant, deal, line, moves, is_par, searched),
    )


async def daily(db: Session, day: date) -> int | None:
    return next(iter(await numbers(db, "SELECT deal FROM dailies WHERE day = $1", str(day))), None)


async def is_a_daily(db: Session, variant: str, deal: int) -> bool:
    return variant == "bastion" and await db.row("SELECT 1 FROM dailies WHERE deal = $1", (deal,)) is not None


async def add_daily(db: Session, day: date, deal: int) -> None:
    """Store a day's deal, unless the day already has one."""
    await db.write("INSERT INTO dailies VALUES ($1, $2) ON CONFLICT DO NOTHING", (str(day), deal))
