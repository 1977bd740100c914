"""The reminders that players have asked for."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.records import columns, numbers, one


class StoredReminder(NamedTuple):
    hour: int | None
    locale: str
    due_at: int
    sent_for: date | None
    unanswered_since: date | None
    was_refused: bool
    channel_id: int | None
    failures: int


async def get(db: Session, player_id: int) -> StoredReminder | None:
    sql = f"SELECT {columns(StoredReminder)} FROM reminders WHERE player_id = $1"
    return await one(db, StoredReminder, sql, player_id)


async def start(db: Session, player_id: int, hour: int, locale: str, due_at: int) -> None:
    await db.write(
        """INSERT INTO reminders (player_id, hour, locale, due_at) VALUES ($1, $2, $3, $4)
           ON CONFLICT (player_id) DO UPDATE
           SET hour = $2, locale = $3, due_at = $4, unanswered_since = NULL, was_refused = FALSE""",
        (player_id, hour, locale, due_at),
    )


async def stop(db: Session, player_id: int, *, was_refused: bool = False) -> None:
    sql = "UPDATE reminders SET hour = NULL, was_refused = $2 WHERE player_id = $1"
    await db.write(sql, (player_id, was_refused))


async def due(db: Session, now: int, horizon: int) -> list[int]:
    """One that is due beyond the horizon was planned by a clock that ran ahead."""
    select = "SELECT player_id FROM reminders WHERE hour IS NOT NULL AND due_at"
    return await numbers(db, f"{select} <= $1 UNION ALL {select} > $2", now, horizon)


async def plan(db: Session, player_id: int, due_at: int) -> None:
    await db.write("UPDATE reminders SET due_at = $2 WHERE player_id = $1", (player_id, due_at))


async def set_channel(db: Session, player_id: int, channel_id: int | None) -> None:
    await db.write("UPDATE reminders SET channel_id = $2 WHERE player_id = $1", (player_id, channel_id))


async def mark_unsent(db: Session, player_id: int, day: date, failures: int, due_at: int) -> None:
    await db.write(
        """UPDATE reminders SET sent_for = NULL, unanswered_since = nullif(unanswered_since, $2),
                                failures = $3, due_at = $4
           WHERE player_id = $1 AND sent_for = $2""",
        (player_id, str(day), failures, due_at),
    )


async def mark_sent(db: Session, player_id: int, day: date) -> None:
    await db.write(
        """UPDATE reminders SET sent_for = $2, failures = 0, unanswered_since = coalesce(unanswered_since, $2)
           WHERE player_id = $1""",
        (player_id, str(day)),
    )


async def mark_answered(db: Session, player_id: int) -> None:
    await db.write("UPDATE reminders SET unanswered_since = NULL WHERE player_id = $1", (player_id,))


EXPORT = [
    Section(
        "reminder",
        "locale, hour, due_at, sent_for, unanswered_since, channel_id, failures",
        "reminders WHERE player_id = $1",
    ),
]
