"""Seeing how a server's players compare."""

from dataclasses import dataclass
from datetime import date

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.preferences import preferences_of
from bastion.core.refusals import Refusal
from bastion.features.rankings import champions, rankings, streaks
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.views import PAGE_SIZE, Absence, Champions, Contest, Leaderboard, MyDay, Period
from data import expiry, members
from data.rankings import results, standings

_PERIODS_A_PAGE = 4


@dataclass(frozen=True)
class SeeLeaderboard(Command[Leaderboard]):
    period: Period = Period.TODAY
    page: int = 0
    contest: Contest = Contest.DEAL
    day: date | None = None  # to stand for today
    size: int = PAGE_SIZE

    async def run(self, context: Context) -> Leaderboard:
        server_id, streak = await _server_of(context), await streaks.of_player(context)
        day = min(self.day, context.today) if self.day and self.period is Period.TODAY else context.today
        span = rankings.span_of(server_id, self.contest, self.period, day)
        ranking = await rankings.page(context.db, span, context.player.id, self.page, self.size)
        last_day = self.period.days(day)[1]
        absence = None if ranking.own else await self._absence(context, server_id, last_day)
        return Leaderboard(self.period, self.contest, last_day, context.today, ranking, streak, absence)

    async def _absence(self, context: Context, server_id: int, last_day: date) -> Absence:
        db, player_id = context.db, context.player.id
        if await members.is_hidden(db, server_id, player_id):
            return Absence.HIDDEN
        if not (await preferences_of(db, player_id)).rankings:
            return Absence.OPTED_OUT
        result = await results.get(db, server_id, last_day, self.contest, player_id)
        return Absence.STRUCK if result and result.struck else Absence.NO_WIN


@dataclass(frozen=True)
class SeeChampions(Command[Champions]):
    period: Period = Period.WEEK
    page: int = 0

    async def run(self, context: Context) -> Champions:
        every = await champions.past(context.db, await _server_of(context), context.today)
        crownings = [each for each in every if each.period is self.period]
        firsts = list(dict.fromkeys(each.first_day for each in crownings))
        pages = max(1, -(-len(firsts) // _PERIODS_A_PAGE))
        page = min(self.page, pages - 1)
        shown = firsts[page * _PERIODS_A_PAGE :][:_PERIODS_A_PAGE]
        return Champions(self.period, [each for each in crownings if each.first_day in shown], page, pages)


class SeeMyDay(Command[MyDay]):
    """Read the player's streak, and how many have solved today's Mini in their server."""

    async def run(self, context: Context) -> MyDay:
        db, server_id, solved = context.db, context.player.server_id, 0
        if server_id and not await expiry.is_dormant(db, server_id):
            solved = await standings.winners(db, server_id, context.today, Contest.MINI)
        return MyDay(await streaks.of_player(context), solved)


async def _server_of(context: Context) -> int:
    await context.announce_wait()
    if context.player.server_id is None:
        raise Refusal(RankingRefusal.NO_SERVER, streak=await streaks.of_player(context))
    if await expiry.is_dormant(context.db, context.player.server_id):
        raise Refusal(RankingRefusal.SERVER_DORMANT)
    return context.player.server_id
