"""Seeing how a server's players compare."""

from dataclasses import dataclass

from bastion.play.door.command import Command
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import rankings
from bastion.play.views.scores import Leaderboard, Period
from bastion.play.visit import Visit


@dataclass(frozen=True)
class SeeLeaderboard(Command[Leaderboard]):
    period: Period = Period.TODAY
    page: int = 0

    async def run(self, visit: Visit) -> Leaderboard:
        await visit.warn_of_wait()
        player = visit.player
        streak = await rankings.streak(visit.db, player.id, visit.today)
        if player.server_id is None:
            raise Refusal(Why.NO_SERVER, streak=streak)
        ranking = await rankings.page(
            visit.db, player.server_id, self.period, visit.today, player.id, self.page
        )
        return Leaderboard(self.period, ranking, streak)
