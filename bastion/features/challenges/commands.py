"""Seeing and accepting a challenge."""

from dataclasses import dataclass

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.refusals import Refusal
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.challenges.standings import with_ranking
from bastion.features.challenges.views import Challenge
from data import challenges
from data.database import Session


@dataclass(frozen=True)
class SeeChallenge(Command[Challenge]):
    """From a click on its message, which also tells where a message is that was never located."""

    challenge_id: int
    channel_id: int
    message_id: int

    async def run(self, context: Context) -> Challenge:
        challenge = await _challenge(context.db, self.challenge_id)
        if challenge.server_id != context.player.server_id:
            raise Refusal(ChallengeRefusal.CHALLENGE_ELSEWHERE)
        if challenge.message_id is None:
            await challenges.locate(context.db, challenge.id, self.channel_id, self.message_id)
        return challenge


class OutdatedChallenges(Command[list[int]]):
    async def run(self, context: Context) -> list[int]:
        return await challenges.outdated(context.db)


@dataclass(frozen=True)
class BeginChallengeEdit(Command[Challenge]):
    challenge_id: int

    async def run(self, context: Context) -> Challenge:
        # Cleared first, so that news which arrives during the edit marks it again.
        await challenges.set_outdated(context.db, self.challenge_id, False)
        return await _challenge(context.db, self.challenge_id)


@dataclass(frozen=True)
class ChallengeEditFailed(Command[None]):
    challenge_id: int

    async def run(self, context: Context) -> None:
        await challenges.set_outdated(context.db, self.challenge_id, True)


async def _challenge(db: Session, challenge_id: int) -> Challenge:
    if (stored := await challenges.get(db, challenge_id)) is None:
        raise Refusal(ChallengeRefusal.CHALLENGE_GONE)
    return await with_ranking(db, stored)
