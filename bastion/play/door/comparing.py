"""Seeing how a server's players compare."""

from dataclasses import dataclass
from datetime import date

from bastion.play.door.command import Command
from bastion.play.players.preferences import preferences_of
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import champions, rankings
from bastion.play.views.scores import Absence, Champions, Contest, Leaderboard, Period
from bastion.play.visit import Visit
from data import expiry, members, results

_PERIODS_A_PAGE = 5


@dataclass(frozen=True)
class SeeLeaderboard(Command[Leaderboard]):
    period: Period = Period.TODAY
    page: int = 0
    contest: Contest = Contest.DEAL
    day: date | None = None  # to stand for today

    async def run(self, visit: Visit) -> Leaderboard:
        server_id, streak = await _server_of(visit), await rankings.streak(visit)
        day = min(self.day, visit.today) if self.day and self.period is Period.TODAY else visit.today
        span = rankings.span_of(server_id, self.contest, self.period, day)
        ranking = await rankings.page(visit.db, span, visit.player.id, self.page)
        absence = None if ranking.own else await self._absence(visit, server_id, self.period.days(day)[1])
        past_day = day if day < visit.today else None
        return Leaderboard(self.period, self.contest, past_day, ranking, streak, absence)

    async def _absence(self, visit: Visit, server_id: int, last_day: date) -> Absence:
        db, player_id = visit.db, visit.player.id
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

    async def run(self, visit: Visit) -> Champions:
        every = await champions.past(visit.db, await _server_of(visit), visit.today)
        crownings = [each for each in every if each.period is self.period]
        firsts = list(dict.fromkeys(each.first_day for each in crownings))
        pages = max(1, -(-len(firsts) // _PERIODS_A_PAGE))
        page = min(self.page, pages - 1)
        shown = firsts[page * _PERIODS_A_PAGE :][:_PERIODS_A_PAGE]
        return Champions(self.period, [each for each in crownings if each.first_day in shown], page, pages)


async def _server_of(visit: Visit) -> int:
    await visit.warn_of_wait()
    if visit.player.server_id is None:
        raise Refusal(Why.NO_SERVER, streak=await rankings.streak(visit))
    if await expiry.is_dormant(visit.db, visit.player.server_id):
        raise Refusal(Why.SERVER_DORMANT)
    return visit.player.server_id
