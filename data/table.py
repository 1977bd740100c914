"""Links to the table, and sessions at it."""

from collections.abc import Sequence
from typing import NamedTuple

from data.database import Session
from data.exports import numbered
from data.members import may_rank, name_in
from data.records import columns, every, one, slots

_ASKED_AT_ONCE = 500


class StoredSession(NamedTuple):
    digest: str
    player_id: int
    server_id: int | None
    language: str
    is_link: bool
    expires_at: int
    group_id: int | None = None
    is_with_group: bool = False
    is_admin: bool = False


class CurrentGame(NamedTuple):
    digest: str
    preferences: str
    game_id: int | None
    revision: int | None
    group_id: int | None  # if the session is with its group
    seen_at: int


class StoredCompany(NamedTuple):
    group_id: int
    player_id: int
    name: str | None
    held: str | None


async def forget_expired(db: Session, now: int) -> None:
    await db.write("DELETE FROM seats WHERE expires_at <= $1", (now,))


async def add(db: Session, seat: StoredSession, now: int, most: int) -> None:
    """Add a link or a session, and keep only the player's newest few of that kind."""
    await db.write("DELETE FROM seats WHERE player_id = $1 AND expires_at <= $2", (seat.player_id, now))
    await db.write(
        """DELETE FROM seats WHERE player_id = $1 AND is_link = $2 AND digest NOT IN (
               SELECT digest FROM seats WHERE player_id = $1 AND is_link = $2
               ORDER BY expires_at DESC LIMIT $3)""",
        (seat.player_id, seat.is_link, most - 1),
    )
    await db.write(f"INSERT INTO seats ({columns(StoredSession)}) VALUES ({slots(len(seat))})", seat)


async def use_link(db: Session, digest: str) -> bool:
    """Spend a link. Of any number who try at once, one succeeds."""
    return bool(await db.write("DELETE FROM seats WHERE digest = $1 AND is_link RETURNING digest", (digest,)))


async def find(db: Session, digest: str, now: int) -> StoredSession | None:
    """Return a link or a session. One whose player has left its server is in no server."""
    sql = """SELECT digest, player_id, CASE WHEN has_left THEN NULL ELSE server_id END, language, is_link,
                    expires_at, group_id, is_with_group, is_admin
             FROM seats LEFT JOIN members USING (server_id, player_id)
             WHERE digest = $1 AND expires_at > $2"""
    return await one(db, StoredSession, sql, digest, now)


async def newest_link(db: Session, player: int, server_id: int | None, now: int) -> StoredSession | None:
    sql = f"""SELECT {columns(StoredSession)} FROM seats
              WHERE player_id = $1 AND server_id = $2 AND is_link AND expires_at > $3
              ORDER BY expires_at DESC, is_with_group LIMIT 1"""
    return await one(db, StoredSession, sql, player, server_id, now)


async def has_open_game(db: Session, group_id: int) -> bool:
    sql = "SELECT 1 FROM players JOIN games ON games.id = last_game WHERE players.id = $1 AND state = 'open'"
    return await db.row(sql, (group_id,)) is not None


async def current_game(db: Session, digests: Sequence[str], now: int) -> list[CurrentGame]:
    found = []
    for start in range(0, len(digests), _ASKED_AT_ONCE):
        some = digests[start : start + _ASKED_AT_ONCE]
        sql = f"""SELECT digest, players.preferences, games.id, games.revision, parties.id, seen_at
                  FROM seats JOIN players ON players.id = seats.player_id
                  LEFT JOIN players AS parties ON parties.id = group_id AND is_with_group
                  LEFT JOIN games ON games.id = coalesce(parties.last_game, players.last_game)
                  WHERE digest IN ({slots(len(some))}) AND expires_at > ${len(some) + 1}"""
        found += await every(db, CurrentGame, sql, *some, now)
    return found


async def set_with_group(db: Session, digest: str, is_with_group: bool) -> None:
    await db.write(
        "UPDATE seats SET is_with_group = $2, held = NULL WHERE digest = $1", (digest, is_with_group)
    )


async def note_seen(db: Session, digests: Sequence[str], now: int) -> None:
    for digest in digests:  # one by one, since a statement for many players would lock the whole database
        await db.write("UPDATE seats SET seen_at = $2 WHERE digest = $1", (digest, now))


async def set_presence(db: Session, digest: str, seen_at: int, held: str | None) -> int | None:
    """Return the session's group, or None if it is not with one."""
    sql = "UPDATE seats SET seen_at = $2, held = $3 WHERE digest = $1 AND is_with_group RETURNING group_id"
    return next((row[0] for row in await db.write(sql, (digest, seen_at, held))), None)


async def company(db: Session, group_ids: Sequence[int], seen_since: int) -> list[StoredCompany]:
    """List who is at those groups' tables, but for hidden members."""
    found = []
    for start in range(0, len(group_ids), _ASKED_AT_ONCE):
        some = group_ids[start : start + _ASKED_AT_ONCE]
        sql = f"""SELECT group_id, player_id,
                         CASE WHEN {may_rank("seats.server_id")} THEN {name_in("seats.server_id")} END, held
                  FROM seats JOIN players ON players.id = player_id
                  WHERE group_id IN ({slots(len(some))}) AND is_with_group AND seen_at > ${len(some) + 1}
                    AND (server_id, player_id) NOT IN (SELECT server_id, player_id FROM hidden_members)
                  ORDER BY player_id, held IS NOT NULL"""
        found += await every(db, StoredCompany, sql, *some, seen_since)
    return found


EXPORT = [
    numbered(
        "table_seats", "is_link, server_id, language, expires_at, group_id, is_admin, seen_at, held", "seats"
    ),
]
