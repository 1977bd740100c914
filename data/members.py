"""Who belongs to each server, and whom its admins have hidden."""

from data.database import Session
from data.records import numbers


def may_rank(server_id: str) -> str:
    """SQL: the row's player has not opted out, and the server's admins have not hidden them."""
    return f"""players.is_ranked AND NOT EXISTS (
        SELECT 1 FROM hidden_members AS hidden
        WHERE hidden.server_id = {server_id} AND hidden.player_id = players.id)"""


async def join(db: Session, server_id: int, player_id: int) -> bool:
    """True if the player is new to the server."""
    sql = "INSERT INTO members SELECT $1, id FROM players WHERE id = $2 ON CONFLICT DO NOTHING RETURNING 1"
    return bool(await db.write(sql, (server_id, player_id)))


async def set_hidden(db: Session, server_id: int, player_id: int, hidden: bool) -> None:
    if hidden:
        sql = "INSERT INTO hidden_members VALUES ($1, $2) ON CONFLICT DO NOTHING"
    else:
        sql = "DELETE FROM hidden_members WHERE server_id = $1 AND player_id = $2"
    await db.write(sql, (server_id, player_id))


async def hidden(db: Session, server_id: int) -> list[int]:
    return await numbers(db, "SELECT player_id FROM hidden_members WHERE server_id = $1", server_id)


async def is_hidden(db: Session, server_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM hidden_members WHERE server_id = $1 AND player_id = $2"
    return await db.row(sql, (server_id, player_id)) is not None
