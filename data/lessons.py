"""Who has finished the tutorial."""

from data.database import Session


async def mark_tutored(db: Session, player_id: int) -> None:
    await db.write("UPDATE players SET is_tutored = TRUE WHERE id = $1", (player_id,))
