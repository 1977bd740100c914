"""The deals that random games come from."""

from collections.abc import Iterable
from typing import NamedTuple

from data.database import Session
from data.records import columns, numbers, slots


class Stocked(NamedTuple):
    variant: str
    deal: int
    level: int
    verdict: str
    moves: int | None  # par
    line: str | None


class DealFilter(NamedTuple):
    player_id: int
    variant: str
    least_level: int
    most_level: int
    winnable: bool


async def add(db: Session, deals: Iterable[Stocked]) -> None:
    await db.write_many(
        f"""INSERT INTO deals ({columns(Stocked)}, is_par, in_stock) VALUES ({slots(7)}, TRUE)
            ON CONFLICT (variant, deal) DO UPDATE
            SET in_stock = TRUE, verdict = excluded.verdict, moves = excluded.moves, line = excluded.line,
                is_par = excluded.is_par""",
        [(*deal, deal.moves is not None) for deal in deals],
    )


async def unmet(db: Session, wanted: DealFilter, first: int, last: int, most: int) -> list[int]:
    """List the lowest suitable deals in a range that the player has never had, and that no day has."""
    return await numbers(
        db,
        """SELECT deal FROM deals
           WHERE in_stock AND variant = $2 AND deal BETWEEN $6 AND $7
             AND level BETWEEN $3 AND $4 AND (verdict = 'winnable' OR NOT $5)
             AND NOT EXISTS (SELECT 1 FROM games WHERE player_id = $1 AND games.deal = deals.deal)
             AND deal NOT IN (SELECT deal FROM dailies)
           ORDER BY deal LIMIT $8""",
        *wanted,
        first,
        last,
        most,
    )


async def counts(db: Session) -> dict[str, int]:
    """Count the deals of each game that are in stock."""
    rows = await db.rows("SELECT variant, count(*) FROM deals WHERE in_stock GROUP BY variant")
    return {str(variant): int(count) for variant, count in rows}
