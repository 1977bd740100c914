"""How each ranked win came about, and the days that deleted players had help with."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.records import columns, one, slots


class DaysGame(NamedTuple):
    revision: int
    started_at: int
    undos: int
    list_moves: int
    list_try: int
    dealt: str
    played: str


class StoredFacts(NamedTuple):
    tries: int
    undos: int
    seconds: int
    moves: int
    list_moves: int
    dealt: str
    played: str


class WinKey(NamedTuple):
    player_id: int
    day: str
    contest: str
    score: int
    aided: bool


async def note_list(db: Session, game_id: int, moves: int, tries: int) -> None:
    await db.write(
        """UPDATE games SET list_moves = $2, list_try = $3
           WHERE id = $1 AND (list_try != $3 OR list_moves < $2)""",
        (game_id, moves, tries),
    )


async def game_in(db: Session, player_id: int, slot: str) -> DaysGame | None:
    sql = f"SELECT {columns(DaysGame)} FROM games WHERE player_id = $1 AND slot = $2 ORDER BY id DESC LIMIT 1"
    return await one(db, DaysGame, sql, player_id, slot)


async def add(db: Session, win: WinKey, facts: StoredFacts) -> None:
    """Of two equal wins, the first is the one that ranks."""
    await db.write(
        f"""INSERT INTO win_facts ({columns(WinKey)}, {columns(StoredFacts)})
            VALUES ({slots(len(win) + len(facts))}) ON CONFLICT DO NOTHING""",
        (*win, *facts),
    )


async def get(db: Session, win: WinKey) -> StoredFacts | None:
    sql = f"SELECT {columns(StoredFacts)} FROM win_facts WHERE ({columns(WinKey)}) = ({slots(len(win))})"
    return await one(db, StoredFacts, sql, *win)


async def spoil(db: Session, day: date, mark: str) -> None:
    await db.write("INSERT INTO spoiled VALUES ($1, $2) ON CONFLICT DO NOTHING", (str(day), mark))


async def is_spoiled(db: Session, day: date, mark: str) -> bool:
    return await db.row("SELECT 1 FROM spoiled WHERE day = $1 AND mark = $2", (str(day), mark)) is not None


async def forget_spoiled(db: Session, before: date) -> None:
    await db.write("DELETE FROM spoiled WHERE day < $1", (str(before),))
