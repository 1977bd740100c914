"""Whom the bot has given the champions' role, so that it can take the role back."""

from typing import NamedTuple

from data.database import Session
from data.expiry import DORMANT
from data.records import numbers

CROWN = "crown"  # the kind of job that passes the role on


class Holder(NamedTuple):
    role_id: int
    player_id: int


async def in_server(db: Session, server_id: int) -> dict[Holder, bool]:
    """Map each holder to whether the role is pending: asked for, and not known to have been given."""
    sql = "SELECT role_id, player_id, is_pending FROM role_holders WHERE server_id = $1"
    return {Holder(row[0], row[1]): bool(row[2]) for row in await db.rows(sql, (server_id,))}


async def add(db: Session, server_id: int, holder: Holder, *, is_pending: bool) -> None:
    await db.write(
        """INSERT INTO role_holders (server_id, role_id, player_id, is_pending) VALUES ($1, $2, $3, $4)
           ON CONFLICT (server_id, role_id, player_id) DO UPDATE SET is_pending = $4""",
        (server_id, *holder, is_pending),
    )


async def remove(db: Session, server_id: int, holder: Holder) -> None:
    sql = "DELETE FROM role_holders WHERE server_id = $1 AND role_id = $2 AND player_id = $3"
    await db.write(sql, (server_id, *holder))


async def is_used_in(db: Session, server_id: int) -> bool:
    """Tell whether a server has a champions' role, or someone to take one back from."""
    sql = """SELECT 1 FROM servers WHERE id = $1 AND champion_role_id IS NOT NULL
             UNION ALL SELECT 1 FROM role_holders WHERE server_id = $1"""
    return await db.row(sql, (server_id,)) is not None


async def servers_without_a_job(db: Session) -> list[int]:
    return await numbers(
        db,
        f"""SELECT id FROM (SELECT id FROM servers WHERE champion_role_id IS NOT NULL
                            UNION SELECT server_id FROM role_holders) AS crowning
            WHERE id NOT IN {DORMANT}
              AND NOT EXISTS (SELECT 1 FROM jobs WHERE kind = '{CROWN}' AND server_id = crowning.id)""",
    )
