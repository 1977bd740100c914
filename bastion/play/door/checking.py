"""An admin's look at a result that ranks in their server."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bastion.engine.history import History
from bastion.play.door.command import AdminCommand
from bastion.play.events import ResultStruck
from bastion.play.players.preferences import preferences_of
from bastion.play.refusals import Refusal, Why
from bastion.play.servers import fair_play
from bastion.play.servers.calendar import end_everywhere
from bastion.play.views.fair_play import CheckedResult, Facts, MembersDay
from bastion.play.views.scores import Contest, Score
from bastion.play.visit import Visit
from data import members, results, win_facts
from data.results import StoredResult
from data.win_facts import StoredFacts, WinKey


@dataclass(frozen=True)
class CheckResults(AdminCommand[MembersDay]):
    member_id: int
    day: date | None = None  # None is today

    async def apply(self, visit: Visit, server_id: int) -> MembersDay:
        day, checked = self.day or visit.today, []
        for contest in Contest:
            result, facts = await _look_up(visit, server_id, self.member_id, day, contest)
            if result:
                score = Score(result.aided, result.score)
                checked.append(
                    CheckedResult(contest, score, result.struck, Facts(*facts[:5]) if facts else None)
                )
        if not checked or (known := await members.known(visit.db, server_id, self.member_id)) is None:
            raise Refusal(Why.NO_RESULT)
        secret_until = end_everywhere(day) if visit.house.calendar.is_still_open(day) else None
        return MembersDay(self.member_id, known.nickname or known.name, day, checked, secret_until)


@dataclass(frozen=True)
class Strike(AdminCommand[MembersDay]):
    """Out of this server's rankings, or back in. The player's streak is their own."""

    member_id: int
    day: date
    contest: Contest
    struck: bool

    async def apply(self, visit: Visit, server_id: int) -> MembersDay:
        async with visit.house.changes.begin(self.member_id) as change:
            if await results.strike(
                change.db, server_id, self.day, self.contest, self.member_id, self.struck
            ):
                await change.publish(ResultStruck(self.member_id, server_id, self.day))
        return await CheckResults(self.member_id, self.day).run(visit)


@dataclass(frozen=True)
class ReplayResult(AdminCommand[bytes]):
    member_id: int
    day: date
    contest: Contest
    draw_replay: Callable[[History, str], bytes]  # given the admin's deck. It runs in a solver process

    async def apply(self, visit: Visit, server_id: int) -> bytes:
        _, facts = await _look_up(visit, server_id, self.member_id, self.day, self.contest)
        if facts is None:
            raise Refusal(Why.NO_RESULT)
        if visit.house.calendar.is_still_open(self.day):
            raise Refusal(Why.STILL_SECRET)
        await visit.warn_of_wait()
        deck = (await preferences_of(visit.db, visit.player.id)).cards
        return await visit.search_at_length(self.draw_replay, fair_play.replay_of(facts), deck)


async def _look_up(
    visit: Visit, server_id: int, member_id: int, day: date, contest: Contest
) -> tuple[StoredResult | None, StoredFacts | None]:
    """Nothing of a player who has turned Rankings off, or has left."""
    db = visit.db
    result, known = (
        await results.get(db, server_id, day, contest, member_id),
        await members.known(db, server_id, member_id),
    )
    if not result or not known or known.has_left or not (await preferences_of(db, member_id)).rankings:
        return None, None
    return result, await win_facts.get(db, WinKey(member_id, str(day), contest, result.score, result.aided))
