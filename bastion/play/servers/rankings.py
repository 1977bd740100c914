"""How the players of a server compare at the daily, and their streaks."""

from datetime import date, timedelta

from bastion.play.changes import Change
from bastion.play.events import DayWon, Event
from bastion.play.modes.daily import DAILY, slot_of
from bastion.play.views.scores import PAGE_SIZE, Period, Ranking, Standing, Streak
from data import rankings
from data.database import Database, Session
from data.rankings import Ranked

_MOST_PAGES = 10**7  # keeps a forged page number inside the database's integers


async def hear(change: Change, event: Event) -> None:
    if isinstance(event, DayWon):
        await rankings.keep_best_win(
            change.db, event.player_id, event.day, event.moves, event.aided, event.in_time, change.now_ms
        )


async def page(
    db: Database, server_id: int, period: Period, today: date, asker: int, number: int = 0
) -> Ranking:
    days, number = period.days(today), min(number, _MOST_PAGES)
    ranking = await _rank(db, server_id, days, not period.is_one_day, number, PAGE_SIZE, asker)
    return (
        ranking
        if number < ranking.pages
        else await page(db, server_id, period, today, asker, ranking.pages - 1)
    )


async def top(db: Database, server_id: int, day: date, count: int) -> Ranking:
    return await _rank(db, server_id, (day, day), False, 0, count, 0)


async def players(db: Database, server_id: int, day: date) -> int:
    return await rankings.players_in_slot(db.reports, server_id, slot_of(day), DAILY.name)


async def streak(db: Session, player_id: int, today: date) -> Streak:
    """As it stands on that day. A day that is still to be won breaks no streak."""
    won = await rankings.days_won(db, player_id)
    first, last = min(won, default=today), today if today in won else today - timedelta(1)
    return Streak.of(first + timedelta(days) in won for days in range((last - first).days + 1))


async def _rank(
    db: Database, server_id: int, days: tuple[date, date], by_points: bool, page: int, size: int, asker: int
) -> Ranking:
    skip = page * size
    rows = await rankings.standings(
        db.reports, server_id, *days, by_points=by_points, skip=skip, count=size, asker=asker
    )
    on_page = [_standing(row) for row in rows if skip < row.line <= skip + size]
    own = next((_standing(row) for row in rows if row.player_id == asker), None)
    return Ranking(on_page, rows[0].total if rows else 0, own, page)


def _standing(row: Ranked) -> Standing:
    return Standing(row.place, row.player_id, row.moves, row.aided, row.points, row.days)
