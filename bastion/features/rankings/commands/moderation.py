"""An admin's look at a result that ranks in their server."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bastion.core.command import AdminCommand
from bastion.core.context import Context
from bastion.core.days import end_everywhere
from bastion.core.preferences import preferences_of
from bastion.core.refusals import Refusal, RefusalCode
from bastion.engine.history import History
from bastion.features.rankings import fair_play
from bastion.features.rankings.events import ResultStruck
from bastion.features.rankings.refusals import RankingRefusal
from bastion.features.rankings.views import CheckedResult, Contest, Facts, MembersDay
from bastion.services.registry import services
from data import expiry, members
from data.rankings import results, win_facts
from data.rankings.results import StoredResult
from data.rankings.win_facts import StoredFacts, WinKey


@dataclass(frozen=True)
class CheckResults(AdminCommand[MembersDay]):
    member_id: int
    day: date | None = None  # None is today

    async def apply(self, context: Context, server_id: int) -> MembersDay:
        day, checked = self.day or context.today, []
        for contest in Contest:
            result, facts = await _look_up(context, server_id, self.member_id, day, contest)
            if result:
                kept = Facts(*facts[:5]) if facts else None
                checked.append(CheckedResult(contest, result.score, result.aided, result.struck, kept))
        if not checked or (known := await members.known(context.db, server_id, self.member_id)) is None:
            raise Refusal(RankingRefusal.NO_RESULT)
        secret_until = end_everywhere(day) if context.is_still_open(day) else None
        return MembersDay(self.member_id, known.nickname or known.name, day, checked, secret_until)


@dataclass(frozen=True)
class Strike(AdminCommand[MembersDay]):
    """Take a result out of this server's rankings, or put it back. The player's streak is their own."""

    member_id: int
    day: date
    contest: Contest
    struck: bool

    async def apply(self, context: Context, server_id: int) -> MembersDay:
        await _refuse_if_dormant(context, server_id)
        async with context.change(self.member_id) as change:
            if await results.strike(
                change.db, server_id, self.day, self.contest, self.member_id, self.struck
            ):
                await change.publish(ResultStruck(self.member_id, server_id, self.day))
        return await CheckResults(self.member_id, self.day).run(context)


@dataclass(frozen=True)
class ReplayResult(AdminCommand[bytes]):
    member_id: int
    day: date
    contest: Contest
    draw_replay: Callable[[History, str], bytes]  # given the admin's deck. It runs in a solver process

    async def apply(self, context: Context, server_id: int) -> bytes:
        _, facts = await _look_up(context, server_id, self.member_id, self.day, self.contest)
        if facts is None:
            raise Refusal(RankingRefusal.NO_RESULT)
        if context.is_still_open(self.day):
            raise Refusal(RefusalCode.STILL_SECRET)
        await context.announce_wait()
        deck = (await preferences_of(context.db, context.player.id)).cards
        return await services(context).workers.run_long(
            context.player.id, self.draw_replay, fair_play.replay_of(facts), deck
        )


async def _refuse_if_dormant(context: Context, server_id: int) -> None:
    if await expiry.is_dormant(context.db, server_id):
        raise Refusal(RankingRefusal.SERVER_DORMANT)


async def _look_up(
    context: Context, server_id: int, member_id: int, day: date, contest: Contest
) -> tuple[StoredResult | None, StoredFacts | None]:
    """Find a result, unless its player has turned Rankings off or has left."""
    db = context.db
    await _refuse_if_dormant(context, server_id)
    result, known = (
        await results.get(db, server_id, day, contest, member_id),
        await members.known(db, server_id, member_id),
    )
    if not result or not known or known.has_left or not (await preferences_of(db, member_id)).rankings:
        return None, None
    return result, await win_facts.get(db, WinKey(member_id, str(day), contest, result.score, result.aided))
