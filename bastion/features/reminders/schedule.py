"""One reminder a day, for those who ask, and only while a streak waits for that day's win."""

from datetime import UTC, datetime, timedelta

from bastion.core import zones
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.days import ONE_DAY, Zone
from bastion.core.events import Event
from bastion.core.preferences import preferences_of
from bastion.features.rankings import streaks
from bastion.features.rankings.events import DayBegun, DayWon, MiniSolved
from bastion.features.reminders.views import Reminder
from bastion.services import jobs
from bastion.services.jobs import JobKey
from data import reminders
from data.database import Session
from data.reminders import KIND, StoredReminder

UNANSWERED = timedelta(days=7)  # with no play for so long after a reminder, reminders stop


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, DayBegun | DayWon | MiniSolved):
        await reminders.note_answered(change.db, event.player_id)
    if isinstance(event, MiniSolved) and event.in_time:
        await reminders.count_offer(change.db, event.player_id)


async def add_missing_jobs(context: Context) -> None:
    player_ids = await reminders.without_a_job(context.db.reports)
    await jobs.add_missing(context, [_key(each) for each in player_ids], are_players=True)


async def start(change: Change, player_id: int, hour: int, locale: str) -> None:
    due_at = _next_time(await zones.of_player(change.db, player_id), hour, change.now)
    await reminders.start(change.db, player_id, hour, locale, due_at)
    await jobs.add(change, _key(player_id), at=due_at, player_id=player_id)


async def owed(db: Session, player_id: int, now: datetime) -> Reminder | None:
    """Return today's reminder if its hour has come since it was planned, and a streak is waiting."""
    stored, zone = await reminders.get(db, player_id), await zones.of_player(db, player_id)
    if stored is None or stored.hour is None or stored.due_at == _next_time(zone, stored.hour, now):
        return None
    today = zone.today(now)
    if now < zone.at(today, stored.hour) or stored.sent_for == today or _is_ignored(stored, zone, now):
        return None
    if (streak := await streaks.awaiting(db, player_id, today)) is None:
        return None
    return Reminder(
        day=today,
        ends_at=zone.end_of(today),
        streak=streak.current,
        would_end=streak.has_survived,
        locale=(await preferences_of(db, player_id)).language or stored.locale,
        channel_id=stored.channel_id,
        tried_at=datetime.fromtimestamp(stored.tried_at, UTC) if stored.tried_at else None,
    )


async def plan_next(db: Session, player_id: int, now: datetime) -> int | None:
    """Return when the next reminder is due, or None if they have stopped."""
    stored, zone = await reminders.get(db, player_id), await zones.of_player(db, player_id)
    if stored is None or stored.hour is None:
        return None
    if _is_ignored(stored, zone, now):
        await reminders.stop(db, player_id)
        return None
    if await owed(db, player_id, now):  # its hour has come just now
        return int(now.timestamp())
    await reminders.plan(db, player_id, due_at := _next_time(zone, stored.hour, now))
    return due_at


def _is_ignored(stored: StoredReminder, zone: Zone, now: datetime) -> bool:
    return stored.unanswered_since is not None and zone.today(now) - stored.unanswered_since >= UNANSWERED


def _next_time(zone: Zone, hour: int, now: datetime) -> int:
    today = zone.today(now)
    return int(zone.at(today if now < zone.at(today, hour) else today + ONE_DAY, hour).timestamp())


def _key(player_id: int) -> JobKey:
    return JobKey(KIND, 0, player_id)  # server 0 is on shard 0, as DMs are
