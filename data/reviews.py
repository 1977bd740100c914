"""What each review found."""

from data.database import Session
from data.exports import OF_GAMES, Section


async def review(db: Session, game_id: int, line: str) -> str | None:
    row = await db.row("SELECT notes FROM reviews WHERE game_id = $1 AND line = $2", (game_id, line))
    return str(row[0]) if row else None


async def save_review(db: Session, game_id: int, line: str, notes: str) -> None:
    await db.write(
        """INSERT INTO reviews SELECT id, $2, $3 FROM games WHERE id = $1
           ON CONFLICT (game_id) DO UPDATE SET line = excluded.line, notes = excluded.notes""",
        (game_id, line, notes),
    )


EXPORT = [
    Section("reviews", "game_id, line, notes", f"reviews {OF_GAMES}"),
    # Nothing adds to these any more, but an older database has them.
    Section("slips", "game_id, line, puzzle != '' AS made_a_puzzle", f"slips {OF_GAMES}"),
]
