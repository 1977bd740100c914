"""How the finishers of a day's Mini played it."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from data.database import Session
from data.rankings.standings import NAME, PEOPLE, ranks_here
from data.records import every


class Named(NamedTuple):
    player_id: int
    name: str | None


class Finish(NamedTuple):
    player_id: int
    memo: str | None
    is_first: bool
    milestone: int | None


class Attempt(NamedTuple):
    """A way that the Mini went, and for how many players."""

    memo: str
    played: str
    players: int


_MINIS = f"""results.server_id = $1 AND results.day = $2 AND contest = 'mini' AND NOT struck
             AND {ranks_here("results.player_id")}"""


async def ranked(db: Session, server_id: int, day: date) -> list[Named]:
    """List the finishers who may be ranked in the server, best first."""
    sql = f"""SELECT players.id, {NAME} FROM results {PEOPLE} WHERE {_MINIS}
              ORDER BY aided, score, won_at, players.id"""
    return await every(db, Named, sql, server_id, str(day))


async def finishes(db: Session, day: date, slot: str, player_ids: Sequence[int]) -> list[Finish]:
    if not player_ids:
        return []
    listed = ", ".join(f"${at + 3}" for at in range(len(player_ids)))
    return await every(
        db,
        Finish,
        f"""SELECT id, (SELECT memo FROM games WHERE player_id = players.id AND slot = $2 AND state = 'open'),
                   NOT EXISTS (SELECT 1 FROM mini_wins WHERE player_id = players.id AND day < $1),
                   (SELECT days FROM milestones WHERE player_id = players.id AND day = $1)
            FROM players WHERE id IN ({listed})""",
        *(str(day), slot, *player_ids),
    )


async def attempts(db: Session, server_id: int, day: date, slot: str) -> list[Attempt]:
    return await every(
        db,
        Attempt,
        f"""SELECT memo, played, count(*) FROM results {PEOPLE} CROSS JOIN games
            WHERE {_MINIS} AND games.player_id = players.id AND games.slot = $3 AND games.state = 'open'
            GROUP BY memo, played ORDER BY memo, played""",
        *(server_id, str(day), slot),
    )
