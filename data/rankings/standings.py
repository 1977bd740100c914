"""The rankings that follow from a server's results, and the days that keep a streak."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.members import is_shown
from data.records import every, numbers
from data.zones import stored_days


class Ranked(NamedTuple):
    place: int
    player_id: int
    score: int
    aided: bool
    points: float
    days: int
    name: str | None
    line: int
    total: int
    display_name: str | None
    username: str | None


class Span(NamedTuple):
    """A ranking is made of these results. With no days, it is all of them."""

    server_id: int
    contest: str
    days: tuple[date, date] | None
    by_points: bool = True
    as_it_closed: bool = False  # without what newcomers have brought along since
    best_days: int | None = None  # only so many of each player's count


# In SQLite, CROSS JOIN fixes the order, so the work follows the size of this server and no other's.
PEOPLE = "CROSS JOIN members CROSS JOIN players"
NAME = "coalesce(members.nickname, players.name)"
_COUNTED = "server_id = $1 AND contest = $2 AND NOT struck"
_DAY = f"SELECT player_id, score, aided, points, 1 AS days, won_at FROM results WHERE {_COUNTED} AND day = $6"
_IN_SPAN = f"results WHERE {_COUNTED} AND day BETWEEN $6 AND $7 AND entered_on <= $8"
_BEST = """(SELECT player_id, points, won_at,
                   row_number() OVER (PARTITION BY player_id ORDER BY points DESC, day) AS nth
            FROM {}) AS days WHERE nth <= {}"""
_DAYS = """SELECT player_id, 0 AS score, FALSE AS aided, sum(points) AS points, count(*) AS days,
                  min(won_at) AS won_at
           FROM {} GROUP BY player_id"""
_ALL_TIME = """SELECT player_id, 0 AS score, FALSE AS aided, points, days, won_at
               FROM totals WHERE server_id = $1 AND contest = $2 AND days > 0"""


def ranks_here(player_id: str) -> str:
    """Return SQL, to go beside PEOPLE, for: that player may be ranked in the server $1."""
    return f"""members.server_id = $1 AND members.player_id = {player_id} AND NOT members.has_left
               AND players.id = members.player_id AND {is_shown("$1")}"""


async def standings(db: Session, span: Span, *, skip: int = 0, count: int, asker: int = 0) -> list[Ranked]:
    """Return one page of a ranking, and the asker's row wherever it is.

    Ties share a place, first winner first.
    """
    # Rounded, since the same points can add up differently in the last digit.
    order = "round(points * 1000000) DESC" if span.by_points else "aided, score"
    source, days = _source(span)
    return await every(
        db,
        Ranked,
        f"""SELECT * FROM (
                SELECT rank() OVER (ORDER BY {order}) AS place, players.id, score, aided, points, days,
                       {NAME}, row_number() OVER (ORDER BY {order}, won_at, players.id) AS line,
                       count(*) OVER () AS total, players.name, players.username
                FROM ({source}) AS entries {PEOPLE} WHERE {ranks_here("entries.player_id")}) AS ranked
            WHERE line > $3 AND line <= $4 OR id = $5 OR line = total
            ORDER BY line""",
        *(span.server_id, span.contest, skip, skip + count, asker, *map(str, days)),
    )


async def players_in_slot(db: Session, server_id: int, slot: str, kind: str) -> int:
    sql = f"""SELECT count(*) FROM members CROSS JOIN players CROSS JOIN games
              WHERE {ranks_here("games.player_id")} AND slot = $2 AND state = 'open' AND kind = $3"""
    return (await numbers(db, sql, server_id, slot, kind))[0]


async def days_won_in(db: Session, server_id: int, last: date) -> set[date]:
    """Return the days on which anyone here won, in either contest."""
    return await stored_days(
        db,
        f"""WITH RECURSIVE played(day) AS (
                SELECT max(day) FROM results WHERE server_id = $1 AND day <= $2 UNION ALL
                SELECT (SELECT max(day) FROM results WHERE server_id = $1 AND day < played.day) FROM played
                WHERE played.day IS NOT NULL)
            SELECT day FROM played WHERE EXISTS (
                SELECT 1 FROM results {PEOPLE}
                WHERE results.server_id = $1 AND results.day = played.day AND NOT struck
                  AND {ranks_here("results.player_id")})""",
        server_id,
        str(last),
    )


async def days_won(db: Session, player_id: int) -> set[date]:
    sql = (
        "SELECT day FROM daily_wins WHERE player_id = $1 UNION SELECT day FROM mini_wins WHERE player_id = $1"
    )
    return await stored_days(db, sql, player_id)


def _source(span: Span) -> tuple[str, tuple[date, ...]]:
    if span.days is None:
        return _ALL_TIME, ()
    first, last = span.days
    if not span.by_points:
        return _DAY, (last,)
    has_spare_days = span.best_days and (last - first).days >= span.best_days
    counted = _BEST.format(_IN_SPAN, span.best_days) if has_spare_days else _IN_SPAN
    return _DAYS.format(counted), (first, last, last if span.as_it_closed else date.max)
