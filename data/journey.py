"""Each player's stars on the Journey."""

from data.database import Session
from data.exports import Section

EXPORT = [Section("journey", "level, stars", "journey_stars WHERE player_id = $1")]


async def stars_by_level(db: Session, player_id: int) -> dict[int, int]:
    rows = await db.rows("SELECT level, stars FROM journey_stars WHERE player_id = $1", (player_id,))
    return {row[0]: row[1] for row in rows}


async def keep_best(db: Session, player_id: int, level: int, stars: int) -> None:
    await db.write(
        """INSERT INTO journey_stars SELECT id, $2, $3 FROM players WHERE id = $1
           ON CONFLICT (player_id, level) DO UPDATE SET stars = excluded.stars
           WHERE excluded.stars > journey_stars.stars""",
        (player_id, level, stars),
    )
