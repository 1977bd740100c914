"""The champions of each week and month, what is still to be counted, and who holds a champion's role."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.rankings.standings import NAME, PEOPLE, Ranked, ranks_here
from data.records import columns, every

_TITLE = "server_id = $1 AND last_day = $2 AND period = $3 AND contest = $4"


class Uncounted(NamedTuple):
    period: str
    day: date
    asks: int


class StoredTitle(NamedTuple):
    last_day: date
    period: str
    contest: str
    player_id: int
    points: float
    days: int
    name: str | None


class Held(NamedTuple):
    server_id: int
    last_day: date
    period: str
    contest: str


async def ask_count(db: Session, server_id: int, day: date) -> None:
    await db.write(
        """INSERT INTO uncounted (server_id, period, day) VALUES ($1, 'week', $2), ($1, 'month', $2)
           ON CONFLICT (server_id, period, day) DO UPDATE SET asks = uncounted.asks + 1""",
        (server_id, str(day)),
    )


async def uncounted(db: Session, server_id: int) -> list[Uncounted]:
    return await every(
        db, Uncounted, "SELECT period, day, asks FROM uncounted WHERE server_id = $1", server_id
    )


async def counted(db: Session, server_id: int, done: Iterable[Uncounted]) -> None:
    await db.write_many(
        "DELETE FROM uncounted WHERE server_id = $1 AND period = $2 AND day = $3 AND asks = $4",
        [(server_id, period, str(day), asks) for period, day, asks in done],
    )


async def counts_every_day(db: Session, server_id: int, last_day: date, period: str) -> bool:
    sql = "SELECT 1 FROM whole_periods WHERE server_id = $1 AND last_day = $2 AND period = $3"
    return await db.row(sql, (server_id, str(last_day), period)) is not None


async def breaks_ties(db: Session, title: Held) -> bool:
    """Tell whether spare days break a tie for this title. They do unless it was given without them."""
    sql = f"SELECT 1 FROM titles WHERE {_TITLE} AND NOT breaks_ties LIMIT 1"
    return await db.row(sql, (title.server_id, str(title.last_day), title.period, title.contest)) is None


async def crown(db: Session, title: Held, champions: Iterable[Ranked], breaks_ties: bool) -> None:
    key = title.server_id, str(title.last_day), title.period, title.contest
    await db.write(f"DELETE FROM titles WHERE {_TITLE}", key)
    await db.write_many(
        """INSERT INTO titles SELECT server_id, $2, $3, $4, player_id, $6, $7, $8, $9
           FROM members WHERE server_id = $1 AND player_id = $5""",
        [(*key, each.player_id, each.line, each.points, each.days, breaks_ties) for each in champions],
    )


async def in_server(db: Session, server_id: int, first: date, last: date) -> list[StoredTitle]:
    """List the titles of the periods that ended on these days, newest first, for those who may be named."""
    return await every(
        db,
        StoredTitle,
        f"""SELECT last_day, period, contest, players.id, points, days, {NAME} FROM titles {PEOPLE}
            WHERE titles.server_id = $1 AND last_day BETWEEN $2 AND $3 AND {ranks_here("titles.player_id")}
            ORDER BY last_day DESC, period, contest, line""",
        *(server_id, str(first), str(last)),
    )


async def of_player(db: Session, player_id: int) -> list[Held]:
    return await every(db, Held, f"SELECT {columns(Held)} FROM titles WHERE player_id = $1", player_id)
