"""Players and their preferences."""

from data.database import Session
from data.expiry import DAYS_RUN
from data.records import numbers


async def ticket(db: Session, player_id: int) -> int | None:
    return next(iter(await numbers(db, "SELECT ticket FROM players WHERE id = $1", player_id)), None)


async def add(db: Session, player_id: int, ticket: int) -> int:
    """Return the player's ticket: the one given, unless they are known already."""
    added = await db.write(
        f"""INSERT INTO players (id, ticket, last_seen) VALUES ($1, $2, {DAYS_RUN})
           ON CONFLICT (id) DO UPDATE SET ticket = players.ticket RETURNING ticket""",
        (player_id, ticket),
    )
    return int(added[0][0])


async def preferences(db: Session, player_id: int) -> str:
    row = await db.row("SELECT preferences FROM players WHERE id = $1", (player_id,))
    return str(row[0]) if row else "{}"


async def save_preferences(db: Session, player_id: int, preferences: str, is_ranked: bool) -> None:
    sql = "UPDATE players SET preferences = $2, is_ranked = $3 WHERE id = $1"
    await db.write(sql, (player_id, preferences, is_ranked))


async def name_if_unknown(db: Session, player_id: int, name: str | None) -> None:
    await db.write("UPDATE players SET name = coalesce(name, $2) WHERE id = $1", (player_id, name))


async def delete(db: Session, player_id: int) -> None:
    """Delete a player and, by cascade, their rows. A server's record of hiding them keeps the bare id."""
    await db.write("DELETE FROM players WHERE id = $1", (player_id,))


async def add_group(db: Session, group_id: int, server_id: int | None) -> None:
    sql = f"""INSERT INTO players (id, group_server_id, last_seen) VALUES ($1, $2, {DAYS_RUN})
              ON CONFLICT (id) DO UPDATE SET last_seen = excluded.last_seen"""
    await db.write(sql, (group_id, server_id))


async def groups_in(db: Session, server_id: int) -> list[int]:
    return await numbers(db, "SELECT id FROM players WHERE group_server_id = $1", server_id)
