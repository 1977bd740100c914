"""The champions of each week and month. They are counted once it has ended, and again if that is upset."""

from collections import Counter
from datetime import date, datetime, timedelta
from itertools import groupby

from bastion.core import zones
from bastion.core.changes import Change
from bastion.core.days import ONE_DAY
from bastion.core.events import Event, PlayerDeleted, PlayerHidden, PlayerLeft, SettingChanged
from bastion.features.rankings.events import ResultStruck
from bastion.features.rankings.views import Contest, Period, PeriodWinners, Standing, Titles
from data.database import Database
from data.rankings import titles
from data.rankings.standings import Span, standings
from data.rankings.titles import Held, StoredTitle

UNSETTLED = timedelta(days=7)  # for so long, a title passes on if its champion drops out of the rankings
_MOST_TIED = 1000


async def on_event(change: Change, event: Event) -> None:
    match event:
        case ResultStruck(_, server_id, day):
            await _count_again(change, server_id, day)
        case PlayerHidden(_, server_id) | PlayerLeft(_, server_id):
            zone = await zones.of_server(change.db, server_id)
            await _count_again(change, server_id, zone.today(change.now) - UNSETTLED)
        case PlayerDeleted(player_id) | SettingChanged(player_id, "rankings"):
            for server_id, zone in (await zones.of_servers(change.db, player_id)).items():
                await _count_again(change, server_id, zone.today(change.now) - UNSETTLED)


async def _count_again(change: Change, server_id: int, day: date) -> None:
    await titles.ask_count(change.db, server_id, day)


async def past(db: Database, server_id: int, today: date, since: date = date.min) -> list[PeriodWinners]:
    """Return the server's past champions, newest first."""
    await _count(db, server_id, today)
    stored = await titles.in_server(db.reports, server_id, since, today - ONE_DAY)
    return [
        PeriodWinners(Period(period), Period(period).days(last)[0], Contest(contest), list(map(_first, tied)))
        for (last, period, contest), tied in groupby(stored, lambda title: title[:3])
    ]


async def latest(db: Database, server_id: int, period: Period, today: date) -> list[PeriodWinners]:
    """Return the champions of the week or month before today's."""
    _, last = period.last_ended(today)
    return [each for each in await past(db, server_id, last + ONE_DAY, last) if each.period is period]


async def titles_of(db: Database, player_id: int, now: datetime) -> list[Titles]:
    todays = {
        server_id: zone.today(now) for server_id, zone in (await zones.of_servers(db, player_id)).items()
    }
    for server_id, today in todays.items():
        await _count(db, server_id, today)
    held = Counter(
        (title.contest, title.period)
        for title in await titles.of_player(db, player_id)
        if title.last_day < todays.get(title.server_id, date.min)
    )
    counts = [Titles(contest, held[contest, Period.WEEK], held[contest, Period.MONTH]) for contest in Contest]
    return [each for each in counts if each.weeks or each.months]


async def _count(db: Database, server_id: int, today: date) -> None:
    asked = await titles.uncounted(db, server_id)
    if not (ended := [each for each in asked if each.day < Period(each.period).days(today)[0]]):
        return
    champions = {}
    for period, days in {(each.period, _whole(Period(each.period), each.day)) for each in ended}:
        for contest in Contest:
            span = await _closed_span(db, server_id, contest, Period(period), days)
            ranked = await standings(db.reports, span, count=_MOST_TIED)
            tied = [row for row in ranked if row.place == 1]
            champions[Held(server_id, days[1], period, contest)] = tied, span.breaks_ties
    async with db.transaction(server_id) as session:
        for title, (tied, breaks_ties) in champions.items():
            await titles.crown(session, title, tied, breaks_ties)
        await titles.counted(session, server_id, ended)


async def _closed_span(
    db: Database, server_id: int, contest: Contest, period: Period, days: tuple[date, date]
) -> Span:
    """Return the results that decide a title, under the rules by which it was first given."""
    is_whole = await titles.counts_every_day(db, server_id, days[1], period)
    return Span(
        server_id,
        contest,
        days,
        as_it_closed=True,
        best_days=None if is_whole else period.best_days,
        breaks_ties=await titles.breaks_ties(db, Held(server_id, days[1], period, contest)),
    )


def _whole(period: Period, day: date) -> tuple[date, date]:
    return period.last_ended(period.days(day)[0] + timedelta(7 if period is Period.WEEK else 31))


def _first(title: StoredTitle) -> Standing:
    return Standing(1, title.player_id, 0, False, title.points, title.days, title.name)
