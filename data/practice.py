"""The numbered deals that a player has had."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import OF_GAMES, Section, numbered
from data.records import every, numbers


class PastGame(NamedTuple):
    id: int
    kind: str
    deal: int
    day: date | None
    ended_at: int | None
    best_moves: int | None
    best_aided: bool | None
    par: int | None
    is_par: bool | None


_DEALS = "LEFT JOIN deals ON deals.variant = games.variant AND deals.deal = games.deal"


async def has_dealt(db: Session, player_id: int, slot: str) -> bool:
    """Tell whether the player has ever had a numbered deal in that slot."""
    sql = "SELECT 1 FROM games WHERE player_id = $1 AND deal > 0 AND slot = $2 LIMIT 1"
    return await db.row(sql, (player_id, slot)) is not None


async def has_met(db: Session, player_id: int, variant: str, deal: int, slot: str) -> bool:
    """Tell whether the player has had the deal in that slot, even if it has since been kept aside."""
    sql = "SELECT 1 FROM games WHERE player_id = $1 AND variant = $2 AND deal = $3 AND slot LIKE $4 LIMIT 1"
    return await db.row(sql, (player_id, variant, deal, f"{slot}%")) is not None


async def keep_aside(db: Session, game_id: int) -> None:
    """Move an open game out of its slot, into one of its own."""
    await db.write("UPDATE games SET slot = slot || ' kept ' || id WHERE id = $1", (game_id,))


async def kept_aside(db: Session, player_id: int, slot: str) -> list[int]:
    sql = "SELECT id FROM games WHERE player_id = $1 AND state = 'open' AND slot LIKE $2 ORDER BY id"
    return await numbers(db, sql, player_id, f"{slot} kept %")


async def put_back(db: Session, game_id: int, slot: str) -> None:
    await db.write("UPDATE games SET slot = $2 WHERE id = $1", (game_id, slot))


async def played(db: Session, player_id: int, variant: str) -> list[PastGame]:
    """Return the games that count in a record: numbered deals that have a win, played without take-back."""
    return await every(
        db,
        PastGame,
        f"""SELECT id, kind, games.deal, day, ended_at, best_moves, best_aided, moves, is_par
            FROM games {_DEALS}
            WHERE player_id = $1 AND games.variant = $2 AND games.deal > 0 AND has_moved AND NOT take_back
              AND state != 'damaged' AND (day IS NULL OR state = 'open')
              AND coalesce(verdict, '') != 'impossible'
            ORDER BY id""",
        player_id,
        variant,
    )


EXPORT = [
    Section("hint_plans", "game_id, deal, plans.position, line", f"plans {OF_GAMES}"),
    numbered("helped_with", "variant, deal", "help"),
]
