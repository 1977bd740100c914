"""Hashed marks that outlive a player's deletion until their day has ended, so that it gives no second try."""

from datetime import date
from hashlib import sha256

from data.database import Session
from data.rankings import win_facts


async def leave(db: Session, player_id: int, subject: str, day: date, count: int = 0) -> None:
    await win_facts.spoil(db, day, digest(player_id, subject, day), count)


async def count_on(db: Session, player_id: int, subject: str, day: date) -> int | None:
    """Return the count that was left with a mark, or None if there is no such mark."""
    return await win_facts.spoiled(db, day, digest(player_id, subject, day))


async def is_marked(db: Session, player_id: int, subject: str, day: date) -> bool:
    return await count_on(db, player_id, subject, day) is not None


def digest(player_id: int, subject: str, day: date) -> str:
    return sha256(f"{player_id} {subject} {day}".encode()).hexdigest()
