"""One reminder a day, for those who ask, and only when their streak would otherwise end."""

from datetime import date, datetime, timedelta

from bastion.core import zones
from bastion.core.changes import Change
from bastion.core.days import ONE_DAY, Zone
from bastion.core.events import Event
from bastion.core.preferences import preferences_of
from bastion.features.rankings import rankings
from bastion.features.rankings.events import DayBegun, DayWon, MiniSolved
from bastion.features.reminders.views import Reminder
from data import reminders
from data.database import Session

UNANSWERED = timedelta(days=7)
_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=30), timedelta(minutes=30)


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, DayBegun | DayWon | MiniSolved):
        await reminders.mark_answered(change.db, event.player_id)


def next_time(zone: Zone, hour: int, now: datetime) -> int:
    today = zone.today(now)
    return int(zone.at(today if now < zone.at(today, hour) else today + ONE_DAY, hour).timestamp())


async def take(db: Session, player_id: int, now: datetime) -> Reminder | None:
    """Return today's reminder, if it is owed.

    It counts as sent from now, so that no restart can send it twice.
    """
    stored, zone = await reminders.get(db, player_id), await zones.of_player(db, player_id)
    if (
        stored is None
        or stored.hour is None
        or stored.due_at == (due_at := next_time(zone, stored.hour, now))
    ):
        return None
    await reminders.plan(db, player_id, due_at)
    today = zone.today(now)
    if stored.unanswered_since and today - stored.unanswered_since >= UNANSWERED:
        await reminders.stop(db, player_id)
        return None
    is_owed = zone.at(today, stored.hour) <= now and stored.sent_for != today
    if not is_owed or not (streak := await _at_risk(db, player_id, today)):
        return None
    await reminders.mark_sent(db, player_id, today)
    locale = (await preferences_of(db, player_id)).language or stored.locale
    return Reminder(today, zone.end_of(today), streak, locale, stored.channel_id, stored.failures)


async def retry(db: Session, player_id: int, reminder: Reminder, now: datetime) -> None:
    """Make it owed again after a wait that doubles. Once its day has ended, it is dropped."""
    wait = min(_FIRST_WAIT * (2 ** min(reminder.failures, 10) - 1), _LONGEST_WAIT)
    due_at = int(min(now + wait, reminder.ends_at).timestamp())
    await reminders.mark_unsent(db, player_id, reminder.day, reminder.failures + 1, due_at)


async def _at_risk(db: Session, player_id: int, today: date) -> int:
    """Return the streak that would end if today were not won."""
    won, spared = await rankings.streak_days(db, player_id)
    return 0 if today in won or today in spared else rankings.streak_of(won, spared, today).current
