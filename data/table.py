"""Links to the table, and sessions at it."""

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Session
from data.exports import numbered
from data.records import columns, every, one, slots

_ASKED_AT_ONCE = 500


class StoredSession(NamedTuple):
    digest: str
    player_id: int
    server_id: int | None
    language: str
    is_link: bool
    expires_at: int


class CurrentGame(NamedTuple):
    digest: str
    preferences: str
    game_id: int | None
    revision: int | None


async def add(db: Session, seat: StoredSession, now: int, most: int) -> None:
    """Keeps the player's newest few of that kind, and nobody's expired ones."""
    await db.write("DELETE FROM seats WHERE expires_at <= $1", (now,))
    await db.write(
        """DELETE FROM seats WHERE player_id = $1 AND is_link = $2 AND digest NOT IN (
               SELECT digest FROM seats WHERE player_id = $1 AND is_link = $2
               ORDER BY expires_at DESC LIMIT $3)""",
        (seat.player_id, seat.is_link, most - 1),
    )
    await db.write(f"INSERT INTO seats ({columns(StoredSession)}) VALUES ({slots(len(seat))})", seat)


async def use_link(db: Session, digest: str) -> bool:
    """Of any number who try at once, one succeeds."""
    return bool(await db.write("DELETE FROM seats WHERE digest = $1 AND is_link RETURNING digest", (digest,)))


async def find(db: Session, digest: str, now: int) -> StoredSession | None:
    sql = f"SELECT {columns(StoredSession)} FROM seats WHERE digest = $1 AND expires_at > $2"
    return await one(db, StoredSession, sql, digest, now)


async def current_game(db: Session, digests: Sequence[str], now: int) -> list[CurrentGame]:
    found = []
    for start in range(0, len(digests), _ASKED_AT_ONCE):
        some = digests[start : start + _ASKED_AT_ONCE]
        sql = f"""SELECT digest, preferences, games.id, games.revision
                  FROM seats JOIN players ON players.id = seats.player_id
                  LEFT JOIN games ON games.id = players.last_game
                  WHERE digest IN ({slots(len(some))}) AND expires_at > ${len(some) + 1}"""
        found += await every(db, CurrentGame, sql, *some, now)
    return found


EXPORT = [
    numbered("table_seats", "is_link, server_id, language, expires_at", "seats"),
]
