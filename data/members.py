"""Who belongs to each server and by what name, and whom its admins have hidden."""

from collections.abc import Iterable
from typing import NamedTuple

from data.database import Session
from data.expiry import DAYS_RUN
from data.records import every, numbers, one


class Named(NamedTuple):
    id: int
    name: str | None


class Known(NamedTuple):
    """What a player is called, in one server or outside any."""

    name: str | None
    nickname: str | None
    has_left: bool | None  # None unless they have played there
    username: str | None
    is_seen_today: bool


def is_shown(server_id: str) -> str:
    """Return SQL for: the row's player has not opted out, and the server's admins have not hidden them."""
    return f"""players.is_ranked AND NOT EXISTS (
        SELECT 1 FROM hidden_members AS hidden
        WHERE hidden.server_id = {server_id} AND hidden.player_id = players.id)"""


def may_rank(server_id: str) -> str:
    """Return SQL for: the row's player is shown in the server, and has not left it."""
    return f"{is_shown(server_id)} AND NOT EXISTS (SELECT 1 {_membership(server_id)} AND here.has_left)"


def name_in(server_id: str) -> str:
    """Return SQL for the name that the row's player goes by in the server."""
    return f"coalesce((SELECT nickname {_membership(server_id)}), players.name)"


def _membership(server_id: str) -> str:
    return f"FROM members AS here WHERE here.server_id = {server_id} AND here.player_id = players.id"


async def join(db: Session, server_id: int, player_id: int) -> bool:
    """Return True if the player is new to the server, or has come back to it."""
    sql = """INSERT INTO members (server_id, player_id) SELECT $1, id FROM players WHERE id = $2
             ON CONFLICT (server_id, player_id) DO UPDATE SET has_left = FALSE WHERE members.has_left
             RETURNING 1"""
    return bool(await db.write(sql, (server_id, player_id)))


async def leave(db: Session, server_id: int, player_id: int) -> None:
    sql = "UPDATE members SET has_left = TRUE, nickname = NULL WHERE server_id = $1 AND player_id = $2"
    await db.write(sql, (server_id, player_id))


async def known(db: Session, server_id: int | None, player_id: int) -> Known | None:
    return await one(
        db,
        Known,
        f"""SELECT name, nickname, has_left, username, last_seen >= {DAYS_RUN} FROM players
           LEFT JOIN members ON server_id = $1 AND player_id = id WHERE id = $2""",
        server_id,
        player_id,
    )


async def rename(
    db: Session, server_id: int | None, player_id: int, name: str, nickname: str | None, username: str | None
) -> None:
    await db.write("UPDATE players SET name = $2, username = $3 WHERE id = $1", (player_id, name, username))
    sql = "UPDATE members SET nickname = $3 WHERE server_id = $1 AND player_id = $2"
    await db.write(sql, (server_id, player_id, nickname))


async def checked_around(db: Session, server_id: int, now: int, seconds: int) -> list[int]:
    sql = "SELECT player_id FROM members WHERE server_id = $1 AND checked_at > $2 AND checked_at < $3"
    return await numbers(db, sql, server_id, now - seconds, now + seconds)


async def set_checked(db: Session, server_id: int, player_ids: Iterable[int], at: int) -> None:
    sql = "UPDATE members SET checked_at = $3 WHERE server_id = $1 AND player_id = $2"
    await db.write_many(sql, [(server_id, player_id, at) for player_id in player_ids])


async def set_hidden(db: Session, server_id: int, player_id: int, hidden: bool) -> None:
    if hidden:
        sql = "INSERT INTO hidden_members VALUES ($1, $2) ON CONFLICT DO NOTHING"
    else:
        sql = "DELETE FROM hidden_members WHERE server_id = $1 AND player_id = $2"
    await db.write(sql, (server_id, player_id))


async def hidden(db: Session, server_id: int) -> list[Named]:
    return await every(
        db,
        Named,
        f"""SELECT player_id, {name_in("$1")} FROM hidden_members LEFT JOIN players ON id = player_id
            WHERE server_id = $1 ORDER BY player_id""",
        server_id,
    )


async def is_hidden(db: Session, server_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM hidden_members WHERE server_id = $1 AND player_id = $2"
    return await db.row(sql, (server_id, player_id)) is not None
