"""Streaks: the days won in a row, where one missed day in any seven is forgiven."""

from collections.abc import Iterator, Set
from datetime import date, timedelta
from itertools import pairwise

from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.days import ONE_DAY
from bastion.core.events import Event
from bastion.core.scores import Streak
from bastion.features.rankings.events import DayWon, MiniSolved
from data.database import Database, Session
from data.rankings import streaks

_BETWEEN_MISSES = timedelta(days=7)


async def of_player(context: Context, on: date | None = None) -> Streak:
    """Return the player's streak as it stands, or as it stood on that day."""
    won, excused = await streaks.of_player(context.db, context.player.id)
    if on:
        return count({day for day in won if day <= on}, excused, on)
    return count(won, excused, await context.first_open_day())


async def awaiting(db: Session, player_id: int, today: date) -> Streak | None:
    """Return the streak that a win today would add to, or None if there is none or today is won."""
    won, excused = await streaks.of_player(db, player_id)
    streak = count(won, excused, today)
    return streak if streak.current and today not in won else None


async def of_server(db: Database, server_id: int, day: date) -> Streak:
    """Return a server's streak as it stood on that day. A day counts if anyone there won it in time."""
    return count(*await streaks.of_server(db.reports, server_id, day), day)


def count(won: Set[date], excused: Set[date], first_open: date) -> Streak:
    """Count a streak's days. A day is not missed if it is excused, or can still be won."""
    length = best = 0
    forgiven: date | None = None
    for day, next_win in pairwise([*sorted(won), date.max]):
        length += 1
        best = max(best, length)
        for missed in _missed(day, min(next_win, first_open), excused):
            if forgiven and missed - forgiven < _BETWEEN_MISSES:
                length, forgiven = 0, None
                break
            forgiven = missed
    return Streak(length, best, forgiven if forgiven and first_open - forgiven < _BETWEEN_MISSES else None)


def _missed(after: date, before: date, excused: Set[date]) -> Iterator[date]:
    days = (after + ONE_DAY * number for number in range(1, (before - after).days))
    return (day for day in days if day not in excused)


async def on_event(change: Change, event: Event) -> None:
    """Store a milestone as it is reached, so that a thread need not count its players' streaks."""
    if isinstance(event, MiniSolved | DayWon) and event.in_time:
        won, excused = await streaks.of_player(change.db, event.player_id)
        streak = count({day for day in won if day < event.day} | {event.day}, excused, event.day)
        if streak.is_milestone:
            await streaks.add_milestone(change.db, event.player_id, event.day, streak.current)
