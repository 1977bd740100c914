"""What each review found, and the puzzle made of its last mistake."""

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


async def slip(db: Session, game_id: int, line: str) -> str | None:
    row = await db.row("SELECT puzzle FROM slips WHERE game_id = $1 AND line = $2", (game_id, line))
    return str(row[0]) if row else None


async def save_slip(db: Session, game_id: int, line: str, puzzle: str) -> None:
    await db.write(
        """INSERT INTO slips SELECT id, $2, $3 FROM games WHERE id = $1
           ON CONFLICT (game_id) DO UPDATE SET line = excluded.line, puzzle = excluded.puzzle""",
        (game_id, line, puzzle),
    )


EXPORT = [
    Section("reviews", "game_id, line, notes", f"reviews {OF_GAMES}"),
    Section("slips", "game_id, line, puzzle != '' AS made_a_puzzle", f"slips {OF_GAMES}"),
]
