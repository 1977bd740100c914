"""How the players of a server compare."""

from contextlib import suppress
from datetime import date

from bastion.core.context import Context
from bastion.core.scores import Score
from bastion.features.rankings import streaks
from bastion.features.rankings.views import PAGE_SIZE, Contest, DayStanding, Period, Ranking, Standing
from data import expiry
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
    ranking = Ranking(on_page, rows[0].total if rows else 0, own, number, size)
    return ranking if number < ranking.pages else await page(db, span, asker, ranking.pages - 1, size)


async def top(db: Database, server_id: int, contest: Contest, day: date, count: int) -> Ranking:
    return await page(db, span_of(server_id, contest, Period.TODAY, day), size=count)


def standing_of(row: Ranked) -> Standing:
    other_names = tuple(name for name in (row.display_name, row.username) if name and name != row.name)
    return Standing(
        row.place,
        row.player_id,
        row.score,
        row.aided,
        row.points,
        row.days,
        row.name,
        other_names,
        row.spare_points,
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


async def deal_standing(context: Context, day: date, win: Score, *, is_ranked: bool) -> DayStanding:
    return await _standing(context, day, win, is_ranked)


async def mini_standing(context: Context, day: date, *, is_ranked: bool) -> DayStanding:
    return await _standing(context, day, None, is_ranked)


async def _standing(context: Context, day: date, deal_win: Score | None, is_ranked: bool) -> DayStanding:
    """Read what a day's win has earned. The win is already saved, so a failed read only leaves parts out."""
    standing, db, (player_id, server_id, *_) = DayStanding(), context.db, context.player
    contest = Contest.DEAL if deal_win else Contest.MINI
    with suppress(StorageError):
        standing = DayStanding(
            await (is_deal_unranked(context, day, deal_win) if deal_win else is_mini_unranked(context, day))
        )
        if not is_ranked:
            return standing
        standing = standing._replace(
            streak=await streaks.of_player(context),
            is_first=contest is Contest.MINI and await results.is_first_mini(db, player_id, day),
        )
        if server_id and day >= context.today and not await expiry.is_dormant(db, server_id):
            if (ranking := await small_ranking(db, server_id, contest, day, player_id)) is None:
                async with context.if_there_is_time():  # others' rankings may be ahead of it
                    ranking = await page(db, span_of(server_id, contest, Period.TODAY, day), player_id)
            standing = standing._replace(ranking=ranking)
    return standing


async def is_deal_unranked(context: Context, day: date, win: Score) -> bool:
    """Tell whether that win came too late to rank, or has been struck in the server where the player is."""
    in_time = await results.won_deal_in_time(context.db, context.player.id, day, win.moves, win.aided)
    return not in_time or await _is_struck(context, Contest.DEAL, day)


async def is_mini_unranked(context: Context, day: date) -> bool:
    """Tell whether the player's Mini was solved too late to rank, or has been struck where they are."""
    in_time = await results.won_mini_in_time(context.db, context.player.id, day)
    return not in_time or await _is_struck(context, Contest.MINI, day)


async def _is_struck(context: Context, contest: Contest, day: date) -> bool:
    player_id, server_id, *_ = context.player
    result = await results.get(context.db, server_id, day, contest, player_id) if server_id else None
    return bool(result and result.struck)
