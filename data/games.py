"""Games, with their hint plans and reviews."""

import zlib
from typing import Any, NamedTuple

from data.database import Row, Session

_GAME = """
    SELECT games.*, players.preferences, players.last_game, deals.level, deals.moves AS par, deals.is_par,
           iif(kind = 'past-daily', deals.line, NULL) AS line_on_show
    FROM games JOIN players ON players.id = games.player_id
    LEFT JOIN deals ON deals.variant = games.variant AND deals.deal = games.deal AND games.kind != 'lesson'
"""


class Cards(NamedTuple):
    """A game's cards and turns, as stored."""

    dealt: str
    position: str
    played: str
    undone: str

    @staticmethod
    def of(row: Row) -> "Cards":
        cards = Cards(*(str(row[name]) for name in Cards._fields))
        if cards.checksum != row["checksum"]:
            raise ValueError("the checksum does not match")
        return cards

    @property
    def checksum(self) -> int:
        return zlib.crc32("\n".join(self).encode())


async def by_id(db: Session, game_id: int) -> Row | None:
    return await db.row(f"{_GAME} WHERE games.id = ?", (game_id,))


async def last_touched(db: Session, player_id: int) -> Row | None:
    return await db.row(
        f"{_GAME} WHERE games.id = (SELECT last_game FROM players WHERE id = ?)", (player_id,)
    )


async def open_practice(db: Session, player_id: int) -> Row | None:
    return await db.row(f"{_GAME} WHERE player_id = ? AND kind = 'practice' AND state = 'open'", (player_id,))


async def of_day(db: Session, player_id: int, day: str) -> Row | None:
    return await db.row(f"{_GAME} WHERE player_id = ? AND day = ? AND state = 'open'", (player_id, day))


async def latest_outside_lessons(db: Session, player_id: int) -> Row | None:
    return await db.row(
        f"{_GAME} WHERE player_id = ? AND kind != 'lesson' AND state = 'open' ORDER BY games.id DESC LIMIT 1",
        (player_id,),
    )


async def has_any(db: Session, player_id: int) -> bool:
    return bool(await db.row("SELECT 1 FROM games WHERE player_id = ?", (player_id,)))


async def has_rehearsed(db: Session, player_id: int, deal: int) -> bool:
    """Whether the player has had this deal as practice, or has had help with it."""
    sql = "SELECT 1 FROM games WHERE player_id = ? AND deal = ? AND (kind = 'practice' OR aided)"
    return bool(await db.row(sql, (player_id, deal)))


async def has_had_help(db: Session, player_id: int, deal: int) -> bool:
    sql = "SELECT 1 FROM games WHERE player_id = ? AND deal = ? AND aided AND kind != 'lesson'"
    return bool(await db.row(sql, (player_id, deal)))


async def add(db: Session, cards: Cards, **columns: Any) -> int:
    columns |= cards._asdict() | {"checksum": cards.checksum}
    names, slots = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    return int((await db.write(f"INSERT INTO games ({names}) VALUES ({slots}) RETURNING id", columns))[0][0])


async def save(
    db: Session,
    game_id: int,
    revision: int,
    cards: Cards,
    *,
    has_moved: bool,
    aided: bool,
    hints: int,
    undos: int,
) -> bool:
    """False if the game has changed since `revision`."""
    saved = await db.write(
        """UPDATE games SET revision = revision + 1, position = ?, played = ?, undone = ?, checksum = ?,
                            has_moved = ?, aided = ?, hints = ?, undos = ?
           WHERE id = ? AND revision = ? RETURNING 1""",
        (*cards[1:], cards.checksum, has_moved, aided, hints, undos, game_id, revision),
    )
    return bool(saved)


async def close(db: Session, game_id: int, state: str) -> None:
    """Make a game read-only."""
    await db.write("UPDATE games SET state = ?, revision = revision + 1 WHERE id = ?", (state, game_id))


async def keep_best_win(db: Session, game_id: int, moves: int, aided: bool, line: str) -> None:
    await db.write(
        """UPDATE games SET best_moves = :moves, best_aided = :aided, best_line = :line
           WHERE id = :id AND (best_moves IS NULL OR (:aided, :moves) < (best_aided, best_moves))""",
        {"id": game_id, "moves": moves, "aided": aided, "line": line},
    )


async def touch(db: Session, player_id: int, game_id: int, server_id: int | None) -> None:
    await db.write("UPDATE players SET last_game = ? WHERE id = ?", (game_id, player_id))
    await db.write("UPDATE games SET server_id = ? WHERE id = ?", (server_id, game_id))


async def mark_public(db: Session, game_id: int) -> None:
    await db.write("UPDATE games SET is_public = 1 WHERE id = ?", (game_id,))


async def plan(db: Session, game_id: int) -> Row | None:
    return await db.row("SELECT position, line FROM plans WHERE game_id = ?", (game_id,))


async def save_plan(db: Session, game_id: int, position: str, line: str) -> None:
    await db.write("REPLACE INTO plans SELECT id, ?, ? FROM games WHERE id = ?", (position, line, game_id))


async def review(db: Session, game_id: int, line: str) -> str | None:
    row = await db.row("SELECT notes FROM reviews WHERE game_id = ? AND line = ?", (game_id, line))
    return row["notes"] if row else None


async def save_review(db: Session, game_id: int, line: str, notes: str) -> None:
    await db.write("REPLACE INTO reviews SELECT id, ?, ? FROM games WHERE id = ?", (line, notes, game_id))


async def finished(db: Session, player_id: int, variant: str, today: str) -> list[Row]:
    """The games that count in a player's records, oldest first."""
    return await db.rows(
        """SELECT id, games.deal, day, best_moves, best_aided, deals.moves AS par, is_par
           FROM games LEFT JOIN deals USING (variant, deal)
           WHERE player_id = ? AND variant = ? AND kind IN ('practice', 'daily') AND NOT take_back
             AND state != 'damaged'
             AND (best_moves IS NOT NULL OR has_moved AND (state = 'replaced' OR day < ?))
           ORDER BY id""",
        (player_id, variant, today),
    )
