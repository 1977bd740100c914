"""Who has had help with which deal, and the plans and reviews that it came from."""

from typing import NamedTuple

from data.database import Session
from data.records import one


class Plan(NamedTuple):
    """The winning line that a game's hints are following."""

    position: str
    line: str


async def add_help(db: Session, player_id: int, variant: str, deal: int) -> None:
    await db.write(
        """INSERT INTO help SELECT id, $2, $3 FROM players WHERE id = $1
           ON CONFLICT DO NOTHING""",
        (player_id, variant, deal),
    )


async def has_had_help(db: Session, player_id: int, variant: str, deal: int) -> bool:
    sql = "SELECT 1 FROM help WHERE player_id = $1 AND variant = $2 AND deal = $3"
    return await db.row(sql, (player_id, variant, deal)) is not None


async def plan(db: Session, game_id: int) -> Plan | None:
    return await one(db, Plan, "SELECT position, line FROM plans WHERE game_id = $1", game_id)


async def save_plan(db: Session, game_id: int, plan: Plan) -> None:
    await db.write(
        """INSERT INTO plans SELECT id, $2, $3 FROM games WHERE id = $1
           ON CONFLICT (game_id) DO UPDATE SET position = excluded.position, line = excluded.line""",
        (game_id, *plan),
    )


async def replace_line(db: Session, game_id: int, old: Plan, line: str) -> None:
    """Change nothing if a hint has moved the plan on meanwhile."""
    await db.write(
        "UPDATE plans SET line = $4 WHERE game_id = $1 AND position = $2 AND line = $3", (game_id, *old, line)
    )
