"""The reminders that players have asked for."""

from datetime import date
from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.records import columns, numbers, one

KIND = "reminder"  # of job
_MOST_OFFERS = 3  # to pass it over on so many wins is to decline it


class StoredReminder(NamedTuple):
    hour: int | None
    locale: str
    due_at: int
    sent_for: date | None
    unanswered_since: date | None
    was_refused: bool
    channel_id: int | None
    tried_at: int | None


async def get(db: Session, player_id: int) -> StoredReminder | None:
    sql = f"SELECT {columns(StoredReminder)} FROM reminders WHERE player_id = $1"
    return await one(db, StoredReminder, sql, player_id)


async def is_offered(db: Session, player_id: int) -> bool:
    """Tell whether a win offers a reminder: only a few do, and none once one has been set or stopped."""
    sql = f"""SELECT 1 FROM players WHERE id = $1 AND reminder_offers <= {_MOST_OFFERS}
              AND NOT EXISTS (SELECT 1 FROM reminders WHERE player_id = $1)"""
    return await db.row(sql, (player_id,)) is not None


async def count_offer(db: Session, player_id: int) -> None:
    sql = f"""UPDATE players SET reminder_offers = reminder_offers + 1
              WHERE id = $1 AND reminder_offers <= {_MOST_OFFERS}"""
    await db.write(sql, (player_id,))


async def start(db: Session, player_id: int, hour: int, locale: str, due_at: int) -> None:
    await db.write(
        """INSERT INTO reminders (player_id, hour, locale, due_at) VALUES ($1, $2, $3, $4)
           ON CONFLICT (player_id) DO UPDATE
           SET hour = $2, locale = $3, due_at = $4, unanswered_since = NULL, was_refused = FALSE""",
        (player_id, hour, locale, due_at),
    )


async def stop(db: Session, player_id: int, *, was_refused: bool = False) -> None:
    """Stop a reminder, or note that the player wants none."""
    await db.write(
        """INSERT INTO reminders (player_id, locale, due_at) SELECT id, '', 0 FROM players WHERE id = $1
           ON CONFLICT (player_id) DO UPDATE SET hour = NULL, tried_at = NULL, was_refused = $2""",
        (player_id, was_refused),
    )


async def without_a_job(db: Session) -> list[int]:
    """List the players whose reminder is on, and has no job that sends it."""
    sql = f"""SELECT player_id FROM reminders WHERE hour IS NOT NULL AND NOT EXISTS (
                  SELECT 1 FROM jobs
                  WHERE kind = '{KIND}' AND server_id = 0 AND item_id = reminders.player_id)"""
    return await numbers(db, sql)


async def plan(db: Session, player_id: int, due_at: int) -> None:
    sql = "UPDATE reminders SET due_at = $2, tried_at = NULL WHERE player_id = $1"
    await db.write(sql, (player_id, due_at))


async def set_channel(db: Session, player_id: int, channel_id: int | None) -> None:
    await db.write("UPDATE reminders SET channel_id = $2 WHERE player_id = $1", (player_id, channel_id))


async def note_try(db: Session, player_id: int, at: int) -> None:
    sql = "UPDATE reminders SET tried_at = coalesce(tried_at, $2) WHERE player_id = $1"
    await db.write(sql, (player_id, at))


async def note_sent(db: Session, player_id: int, day: date) -> None:
    sql = """UPDATE reminders SET sent_for = $2, unanswered_since = coalesce(unanswered_since, $2)
             WHERE player_id = $1"""
    await db.write(sql, (player_id, str(day)))


async def note_answered(db: Session, player_id: int) -> None:
    await db.write("UPDATE reminders SET unanswered_since = NULL WHERE player_id = $1", (player_id,))


EXPORT = [
    Section("reminder_offers", "reminder_offers", "players WHERE id = $1"),
    Section(
        "reminder",
        "locale, hour, due_at, sent_for, unanswered_since, channel_id, tried_at",
        "reminders WHERE player_id = $1",
    ),
]
