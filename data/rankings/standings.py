"""The rankings that follow from a server's results."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.members import is_shown
from data.records import every, numbers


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
    spare_points: float  # of the days that did not count


class Span(NamedTuple):
    """A ranking is made of these results. With no days, it is all of them."""

    server_id: int
    contest: str
    days: tuple[date, date] | None
    by_points: bool = True
    as_it_closed: bool = False  # without what newcomers have brought along since
    best_days: int | None = None  # only so many of each player's count
    breaks_ties: bool = True  # by the points of the other days


# In SQLite, CROSS JOIN fixes the order, so the work follows the size of this server and no other's.
PEOPLE = "CROSS JOIN members CROSS JOIN players"
NAME = "coalesce(members.nickname, players.name)"
_COUNTED = "server_id = $1 AND contest = $2 AND NOT struck"
_DAY = f"""SELECT player_id, score, aided, points, 0 AS spare, 1 AS days, won_at
           FROM results WHERE {_COUNTED} AND day = $6"""
_IN_SPAN = f"results WHERE {_COUNTED} AND day BETWEEN $6 AND $7 AND entered_on <= $8"
_EVERY_DAY = f"""SELECT player_id, 0 AS score, FALSE AS aided, sum(points) AS points, 0 AS spare,
                        count(*) AS days, min(won_at) AS won_at
                 FROM {_IN_SPAN} GROUP BY player_id"""
_BEST_DAYS = f"""SELECT player_id, 0 AS score, FALSE AS aided, sum(points) FILTER (WHERE counts) AS points,
                        coalesce(sum(points) FILTER (WHERE NOT counts), 0) AS spare,
                        count(*) FILTER (WHERE counts) AS days, min(won_at) FILTER (WHERE counts) AS won_at
                 FROM (SELECT player_id, points, won_at,
                              row_number() OVER (PARTITION BY player_id ORDER BY points DESC, day) <= {{}}
                                  AS counts
                       FROM {_IN_SPAN}) AS days
                 GROUP BY player_id"""
_ALL_TIME = """SELECT player_id, 0 AS score, FALSE AS aided, points, 0 AS spare, days, won_at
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
    if span.best_days and span.breaks_ties:
        order += ", round(spare * 1000000) DESC"
    source, days = _source(span)
    return await every(
        db,
        Ranked,
        f"""SELECT * FROM (
                SELECT rank() OVER (ORDER BY {order}) AS place, players.id, score, aided, points, days,
                       {NAME}, row_number() OVER (ORDER BY {order}, won_at, players.id) AS line,
                       count(*) OVER () AS total, players.name, players.username,
                       CAST(spare AS DOUBLE PRECISION) AS spare
                FROM ({source}) AS entries {PEOPLE} WHERE {ranks_here("entries.player_id")}) AS ranked
            WHERE line > $3 AND line <= $4 OR id = $5 OR line = total
            ORDER BY line""",
        *(span.server_id, span.contest, skip, skip + count, asker, *map(str, days)),
    )


async def winners(db: Session, server_id: int, day: date, contest: str) -> int:
    sql = f"""SELECT count(*) FROM (SELECT player_id FROM results WHERE {_COUNTED} AND day = $3) AS entries
              {PEOPLE} WHERE {ranks_here("entries.player_id")}"""
    return (await numbers(db, sql, server_id, contest, str(day)))[0]


def _source(span: Span) -> tuple[str, tuple[date, ...]]:
    if span.days is None:
        return _ALL_TIME, ()
    first, last = span.days
    if not span.by_points:
        return _DAY, (last,)
    has_spare_days = span.best_days and (last - first).days >= span.best_days
    source = _BEST_DAYS.format(span.best_days) if has_spare_days else _EVERY_DAY
    return source, (first, last, last if span.as_it_closed else date.max)
