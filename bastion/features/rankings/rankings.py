"""How the players of a server compare, and their streaks."""

from __future__ import annotations

from collections.abc import Set
from datetime import date
from typing import TYPE_CHECKING

from bastion.core.context import Context
from bastion.core.days import ONE_DAY
from bastion.core.scores import Streak
from bastion.features.daily.mode import DAILY
from bastion.features.rankings.slots import daily_slot
from bastion.features.rankings.views import PAGE_SIZE, Contest, Period, Ranking, Standing
from data import expiry, zones
from data.database import Database, Session
from data.rankings import standings
from data.rankings.standings import Ranked, Span

if TYPE_CHECKING:
    pass

_MOST_PAGES = 10**7  # keeps a forged page number inside the database's integers


def span_of(server_id: int, contest: Contest, period: Period, today: date) -> Span:
    days = None if period is Period.ALL_TIME else period.days(today)
    return Span(server_id, contest, days, by_points=not period.is_one_day)


async def page(db: Database, span: Span, asker: int = 0, number: int = 0, size: int = PAGE_SIZE) -> Ranking:
    """The last page, if there is none of that number."""
    number = min(number, _MOST_PAGES)
    skip = number * size
    rows = await standings.standings(db.reports, span, skip=skip, count=size, asker=asker)
    on_page = [standing_of(row) for row in rows if skip < row.line <= skip + size]
    own = next((standing_of(row) for row in rows if row.player_id == asker), None)
    ranking = Ranking(on_page, rows[0].total if rows else 0, own, number)
    return ranking if number < ranking.pages else await page(db, span, asker, ranking.pages - 1)


async def top(db: Database, server_id: int, contest: Contest, day: date, count: int) -> Ranking:
    return await page(db, span_of(server_id, contest, Period.TODAY, day), size=count)


async def of_day(context: Context, contest: Contest, day: date) -> Ranking | None:
    """With the player's own place, in the server where they are, unless the day has ended there."""
    if context.player.server_id is None or day < context.today:
        return None
    if await expiry.is_dormant(context.db, context.player.server_id):
        return None
    return await page(
        context.db, span_of(context.player.server_id, contest, Period.TODAY, day), context.player.id
    )


async def players(db: Database, server_id: int, day: date) -> int:
    return await standings.players_in_slot(db.reports, server_id, daily_slot(day), DAILY.name)


async def streak(context: Context, on: date | None = None) -> Streak:
    """As it stands, or as it stood on that day."""
    won, spared = await streak_days(context.db, context.player.id)
    if on:
        return streak_of({day for day in won if day <= on}, spared, on)
    return streak_of(won, spared, await context.first_open_day())


async def streak_days(db: Session, player_id: int) -> tuple[Set[date], Set[date]]:
    """Those won, and those spared."""
    return await standings.days_won(db, player_id), await zones.spared_for_player(db, player_id)


async def server_streak(db: Database, server_id: int, last: date) -> int:
    """Days in a row, up to that one, on which someone here won in time."""
    won = await standings.days_won_in(db.reports, server_id, last)
    return streak_of(won, await zones.spared_for_server(db, server_id), last + ONE_DAY).current


def streak_of(won: Set[date], spared: Set[date], first_open: date) -> Streak:
    """A day that can still be won breaks no streak, and nor does one that is spared."""
    runs, needed = [(0, date.min)], None
    for day in sorted(won):
        length = runs.pop()[0] if needed and day <= needed else 0
        needed = day + ONE_DAY
        while needed in spared and needed not in won:
            needed += ONE_DAY
        runs.append((length + 1, needed))
    return Streak(max((length for length, needed in runs if needed >= first_open), default=0), max(runs)[0])


def standing_of(row: Ranked) -> Standing:
    other_names = tuple(name for name in (row.display_name, row.username) if name and name != row.name)
    return Standing(
        row.place, row.player_id, row.score, row.aided, row.points, row.days, row.name, other_names
    )
