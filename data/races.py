"""Races, and who runs in them."""

from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.members import may_rank, name_in
from data.records import columns, every, numbers, one


class StoredRace(NamedTuple):
    id: int
    server_id: int | None
    language: str
    numbers: str
    closes_at: int | None
    rematch_id: int | None


class StoredRacer(NamedTuple):
    player_id: int
    ends_at: int
    solved: int
    misses: int
    may_be_named: bool
    name: str | None


async def add(db: Session, race_id: int, server_id: int | None, language: str, puzzles: str) -> None:
    sql = "INSERT INTO races (id, server_id, language, numbers) VALUES ($1, $2, $3, $4)"
    await db.write(sql, (race_id, server_id, language, puzzles))


async def get(db: Session, race_id: int) -> StoredRace | None:
    return await one(db, StoredRace, f"SELECT {columns(StoredRace)} FROM races WHERE id = $1", race_id)


async def hold(db: Session, race_id: int) -> None:
    """Lock the race until the transaction ends, so that two cannot both take its last place."""
    await db.write("UPDATE races SET language = language WHERE id = $1", (race_id,))


async def close_entries(db: Session, race_id: int, at: int) -> None:
    await db.write("UPDATE races SET closes_at = coalesce(closes_at, $2) WHERE id = $1", (race_id, at))


async def set_rematch(db: Session, race_id: int, rematch_id: int) -> None:
    await db.write("UPDATE races SET rematch_id = $2 WHERE id = $1", (race_id, rematch_id))


async def racers(db: Session, race: StoredRace) -> list[StoredRacer]:
    """List the racers, the leader first."""
    return await every(
        db,
        StoredRacer,
        f"""SELECT player_id, ends_at, solved, misses, {may_rank("$2")}, {name_in("$2")}
            FROM racers JOIN players ON players.id = player_id WHERE race_id = $1
            ORDER BY solved DESC, misses, ends_at, player_id""",
        race.id,
        race.server_id,
    )


async def save_racer(
    db: Session, race_id: int, player_id: int, ends_at: int, solved: int, misses: int
) -> None:
    await db.write(
        """INSERT INTO racers SELECT id, $2, $3, $4, $5 FROM races WHERE id = $1
           ON CONFLICT (race_id, player_id)
           DO UPDATE SET ends_at = excluded.ends_at, solved = excluded.solved, misses = excluded.misses""",
        (race_id, player_id, ends_at, solved, misses),
    )


async def best(db: Session, player_id: int, but_for: int = 0) -> int:
    sql = "SELECT coalesce(max(solved), 0) FROM racers WHERE player_id = $1 AND race_id != $2"
    return (await numbers(db, sql, player_id, but_for))[0]


async def still_open(db: Session, player_id: int, now: int) -> list[StoredRace]:
    """Return the races that the player has joined, and that others can still join."""
    sql = f"""SELECT {columns(StoredRace)} FROM races
              WHERE id IN (SELECT race_id FROM racers WHERE player_id = $1) AND closes_at > $2"""
    return await every(db, StoredRace, sql, player_id, now)


async def forget_server(db: Session, server_id: int) -> None:
    await db.write("DELETE FROM races WHERE server_id = $1", (server_id,))


EXPORT = [
    Section("races", "race_id, ends_at, solved, misses", "racers WHERE player_id = $1"),
]
