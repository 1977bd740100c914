"""Players: their preferences, and everything else that is kept about them."""

from typing import Any

from data.database import Session

_EXPORTS = {
    "games": """SELECT id, kind, state, variant, deal, day, take_back, challenge_id, server_id, is_public,
                       started_at, aided, hints, undos, best_moves, best_aided, best_line,
                       dealt, position, played, undone
                FROM games WHERE player_id = ? ORDER BY id""",
    "daily_wins": "SELECT day, moves, aided, in_time FROM daily_wins WHERE player_id = ?",
    "challenges_shared": "SELECT id, server_id, channel_id, message_id FROM challenges WHERE player_id = ?",
    "challenge_wins": "SELECT challenge_id, moves, aided FROM challenge_wins WHERE player_id = ?",
    "servers_played_in": "SELECT server_id FROM members WHERE player_id = ?",
    "servers_hidden_in": "SELECT server_id FROM hidden_members WHERE player_id = ?",
}


async def add(db: Session, player_id: int) -> None:
    await db.write("INSERT OR IGNORE INTO players (id) VALUES (?)", (player_id,))


async def preferences(db: Session, player_id: int) -> str:
    row = await db.row("SELECT preferences FROM players WHERE id = ?", (player_id,))
    return str(row["preferences"]) if row else "{}"


async def save_preferences(db: Session, player_id: int, preferences: str) -> None:
    await db.write(
        "INSERT INTO players (id, preferences) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET preferences = excluded.preferences",
        (player_id, preferences),
    )


async def export(db: Session, player_id: int) -> dict[str, list[dict[str, Any]]]:
    return {name: [dict(row) for row in await db.rows(sql, (player_id,))] for name, sql in _EXPORTS.items()}


async def delete(db: Session, player_id: int) -> None:
    await db.write("DELETE FROM hidden_members WHERE player_id = ?", (player_id,))
    await db.write("DELETE FROM players WHERE id = ?", (player_id,))  # the rest cascades
