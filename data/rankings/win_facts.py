"""How each ranked win came about, and the hashed marks that stop a deletion from giving a second try."""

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
    memo: str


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


async def spoil(db: Session, day: date, mark: str, misses: int = 0) -> None:
    await db.write(
        """INSERT INTO spoiled (day, mark, misses) VALUES ($1, $2, $3)
           ON CONFLICT (day, mark) DO UPDATE SET misses = excluded.misses""",
        (str(day), mark, misses),
    )


async def spoiled(db: Session, day: date, mark: str) -> int | None:
    """Return the misses that were kept with the mark, or None if there is no such mark."""
    row = await db.row("SELECT misses FROM spoiled WHERE day = $1 AND mark = $2", (str(day), mark))
    return int(row[0]) if row else None


async def keep_strikes(db: Session, player_id: int, day: date, contest: str, mark: str) -> None:
    await db.write(
        """INSERT INTO kept_strikes SELECT day, $4, server_id FROM results
           WHERE player_id = $1 AND day = $2 AND contest = $3 AND struck ON CONFLICT DO NOTHING""",
        (player_id, str(day), contest, mark),
    )


async def take_strikes(db: Session, day: date, mark: str) -> set[int]:
    """Remove the strikes that were kept under the mark, and give the ids of their servers."""
    sql = "DELETE FROM kept_strikes WHERE day = $1 AND mark = $2 RETURNING server_id"
    return {row[0] for row in await db.write(sql, (str(day), mark))}


async def forget_strikes_in(db: Session, server_id: int) -> None:
    await db.write("DELETE FROM kept_strikes WHERE server_id = $1", (server_id,))


async def forget_spoiled(db: Session, before: date) -> None:
    for table in ("spoiled", "kept_strikes"):
        await db.write(f"DELETE FROM {table} WHERE day < $1", (str(before),))
