"""What the solver has found out about deals, and which deal each day has."""

from data.database import Row, Session


async def get(db: Session, variant: str, deal: int) -> Row | None:
    return await db.row("SELECT * FROM deals WHERE variant = ? AND deal = ?", (variant, deal))


async def add(db: Session, variant: str, deal: int, level: int, verdict: str) -> None:
    sql = "INSERT OR IGNORE INTO deals (variant, deal, level, verdict) VALUES (?, ?, ?, ?)"
    await db.write(sql, (variant, deal, level, verdict))


async def offer_line(
    db: Session, variant: str, deal: int, line: str, moves: int, *, is_par: bool = False, searched: int = 0
) -> None:
    """Keep a winning line if it is the best so far."""
    await db.write(
        """UPDATE deals
           SET line = iif(moves <= :moves, line, :line), moves = iif(moves <= :moves, moves, :moves),
               is_par = max(is_par, :is_par), searched = max(searched, :searched), verdict = 'winnable'
           WHERE variant = :variant AND deal = :deal""",
        {
            "variant": variant,
            "deal": deal,
            "line": line,
            "moves": moves,
            "is_par": is_par,
            "searched": searched,
        },
    )


async def daily(db: Session, day: str) -> int | None:
    row = await db.row("SELECT deal FROM dailies WHERE day = ?", (day,))
    return int(row["deal"]) if row else None


async def add_daily(db: Session, day: str, deal: int) -> None:
    """The first deal stored for a day is its deal for good."""
    await db.write("INSERT OR IGNORE INTO dailies VALUES (?, ?)", (day, deal))
