"""Who finished a day's Mini in a server and how, among those who may be ranked there."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.rankings.standings import NAME, PEOPLE, ranks_here
from data.records import every

EXPORT = [Section("streak_milestones", "day, days", "milestones WHERE player_id = $1")]


class StoredFinisher(NamedTuple):
    place: int
    player_id: int
    name: str | None
    total: int
    memo: str | None


class Attempt(NamedTuple):
    """This many players' Minis went this way."""

    memo: str
    played: str
    players: int


class Noted(NamedTuple):
    player_id: int
    name: str | None
    days: int


_RESULTS = f"""results.server_id = $1 AND results.day = $2 AND NOT struck
               AND {ranks_here("results.player_id")}"""
_MINIS = f"{_RESULTS} AND contest = 'mini'"
_GAME = "games.player_id = {} AND games.slot = $3 AND games.state = 'open'"


async def best(
    db: Session, server_id: int, day: date, slot: str, count: int, batch: int | None = None
) -> list[StoredFinisher]:
    """List the best few, of all or of those whom one batch in the thread names."""
    in_batch = """AND results.player_id IN (
        SELECT player_id FROM outbox_names WHERE kind = 'batch' AND server_id = $1 AND item_id = $5)"""
    return await every(
        db,
        StoredFinisher,
        f"""SELECT place, id, name, total, (SELECT memo FROM games WHERE {_GAME.format("best.id")}) FROM (
                SELECT rank() OVER (ORDER BY aided, score) AS place, players.id, {NAME} AS name,
                       count(*) OVER () AS total, won_at
                FROM results {PEOPLE} WHERE {_MINIS} {"" if batch is None else in_batch}
                ORDER BY place, won_at, players.id LIMIT $4) AS best
            ORDER BY place, won_at, id""",
        *(server_id, str(day), slot, count, *([] if batch is None else [batch])),
    )


async def everyone(db: Session, server_id: int, day: date) -> list[int]:
    sql = f"SELECT players.id FROM results {PEOPLE} WHERE {_MINIS}"
    return [row[0] for row in await db.rows(sql, (server_id, str(day)))]


async def attempts(db: Session, server_id: int, day: date, slot: str) -> list[Attempt]:
    return await every(
        db,
        Attempt,
        f"""SELECT memo, played, count(*) FROM results {PEOPLE} CROSS JOIN games
            WHERE {_MINIS} AND {_GAME.format("players.id")} GROUP BY memo, played ORDER BY memo, played""",
        *(server_id, str(day), slot),
    )


async def first_timers(db: Session, server_id: int, day: date, count: int) -> list[Noted]:
    """List those who had never finished a Mini before, here or anywhere."""
    return await every(
        db,
        Noted,
        f"""SELECT players.id, {NAME}, 1 FROM results {PEOPLE} WHERE {_MINIS} AND NOT EXISTS (
                SELECT 1 FROM mini_wins WHERE mini_wins.player_id = players.id AND mini_wins.day < $2)
            ORDER BY won_at, players.id LIMIT $3""",
        *(server_id, str(day), count),
    )


async def add_milestone(db: Session, player_id: int, day: date, days: int) -> None:
    sql = "INSERT INTO milestones VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    await db.write(sql, (player_id, str(day), days))


async def milestones(db: Session, server_id: int, day: date, count: int) -> list[Noted]:
    """List the streaks that reached a milestone with a result here, the longest first."""
    return await every(
        db,
        Noted,
        f"""SELECT DISTINCT players.id, {NAME}, milestones.days FROM results {PEOPLE} CROSS JOIN milestones
            WHERE {_RESULTS} AND milestones.player_id = players.id AND milestones.day = $2
            ORDER BY milestones.days DESC, players.id LIMIT $3""",
        *(server_id, str(day), count),
    )
