"""How the players of a server compare, and their streaks."""

from collections.abc import Set
from contextlib import suppress
from datetime import date

from bastion.core.context import Context
from bastion.core.days import ONE_DAY
from bastion.core.scores import Score, Streak
from bastion.features.rankings.slots import daily_slot
from bastion.features.rankings.views import PAGE_SIZE, Contest, DayStanding, Period, Ranking, Standing
from data import expiry, zones
from data.database import Database, Session
from data.errors import StorageError
from data.rankings import results, standings
from data.rankings.standings import Ranked, Span

_MOST_PAGES = 10**7  # keeps a forged page number inside the database's integers


def span_of(server_id: int, contest: Contest, period: Period, today: date) -> Span:
    days = None if period is Period.ALL_TIME else period.days(today)
    return Span(server_id, contest, days, by_points=not period.is_one_day, best_days=period.best_days)


async def page(db: Database, span: Span, asker: int = 0, number: int = 0, size: int = PAGE_SIZE) -> Ranking:
    """Return the last page, if there is none of that number."""
    number = min(number, _MOST_PAGES)
    skip = number * size
    rows = await standings.standings(db.reports, span, skip=skip, count=size, asker=asker)
    on_page = [standing_of(row) for row in rows if skip < row.line <= skip + size]
    own = next((standing_of(row) for row in rows if row.player_id == asker), None)
    ranking = Ranking(on_page, rows[0].total if rows else 0, own, number)
    return ranking if number < ranking.pages else await page(db, span, asker, ranking.pages - 1)


async def top(db: Database, server_id: int, contest: Contest, day: date, count: int) -> Ranking:
    return await page(db, span_of(server_id, contest, Period.TODAY, day), size=count)


async def players(db: Database, server_id: int, day: date) -> int:
    return await standings.players_in_slot(db.reports, server_id, daily_slot(day), "daily")


async def streak(context: Context, on: date | None = None) -> Streak:
    """Return the player's streak as it stands, or as it stood on that day."""
    won, spared = await streak_days(context.db, context.player.id)
    if on:
        return streak_of({day for day in won if day <= on}, spared, on)
    return streak_of(won, spared, await context.first_open_day())


async def streak_days(db: Session, player_id: int) -> tuple[Set[date], Set[date]]:
    """Return the days that the player has won, and those that are excused."""
    return await standings.days_won(db, player_id), await zones.spared_for_player(db, player_id)


async def server_streak(db: Database, server_id: int, last: date) -> int:
    """Count the days in a row, up to that one, on which someone here won in time."""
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


_SMALL_RANKING = 1000  # results, which take a few milliseconds to rank


async def small_ranking(
    db: Session, server_id: int, contest: Contest, day: date, player_id: int
) -> Ranking | None:
    """Read a day's ranking without queuing behind reports. Give None if that would hold up moves."""
    if await results.has_more_than(db, server_id, day, contest, _SMALL_RANKING):
        return None
    rows = await standings.standings(
        db, span_of(server_id, contest, Period.TODAY, day), count=PAGE_SIZE, asker=player_id
    )
    own = next((standing_of(row) for row in rows if row.player_id == player_id), None)
    return Ranking([standing_of(row) for row in rows[:PAGE_SIZE]], rows[0].total if rows else 0, own)


async def day_standing(
    context: Context, contest: Contest, day: date, win: Score, *, is_ranked: bool
) -> DayStanding:
    """The win may have just been saved, so no trouble with the database may stop it from being shown."""
    standing, (player_id, server_id, *_) = DayStanding(), context.player
    with suppress(StorageError):
        standing = DayStanding(
            await is_unranked(context, contest, day, win), await streak(context) if is_ranked else None
        )
        if (
            is_ranked
            and server_id
            and day >= context.today
            and not await expiry.is_dormant(context.db, server_id)
        ):
            if (ranking := await small_ranking(context.db, server_id, contest, day, player_id)) is None:
                async with context.if_there_is_time():  # others' leaderboards may be ahead of it
                    ranking = await page(
                        context.db, span_of(server_id, contest, Period.TODAY, day), player_id
                    )
            standing = standing._replace(ranking=ranking)
    return standing


async def is_unranked(context: Context, contest: Contest, day: date, win: Score) -> bool:
    """Tell whether that win came too late to rank, or has been struck in the server where the player is."""
    db, (player_id, server_id, *_) = context.db, context.player
    result = await results.get(db, server_id, day, contest, player_id) if server_id else None
    if result and result.struck:
        return True
    if contest is Contest.DEAL:
        return not await results.won_deal_in_time(db, player_id, day, win.moves, win.aided)
    return not await results.won_mini_in_time(db, player_id, day)
