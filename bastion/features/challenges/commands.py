"""Seeing a challenge, and accepting it."""

from dataclasses import dataclass

from bastion.core.command import Command
from bastion.core.context import Context
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.challenges.mode import ChallengeRequest
from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.features.challenges.standings import load_challenge
from bastion.features.challenges.views import Challenge
from bastion.features.practice.commands.games import Deal
from bastion.features.practice.mode import DealRequest


@dataclass(frozen=True)
class SeeChallenge(Command[Challenge]):
    challenge_id: int

    async def run(self, context: Context) -> Challenge:
        challenge = await load_challenge(context.db, self.challenge_id)
        if context.player != THE_BOT and challenge.server_id != context.player.server_id:
            raise Refusal(ChallengeRefusal.CHALLENGE_ELSEWHERE)
        return challenge


def accept_challenge(challenge_id: int, request: DealRequest | None = None, after: int | None = None) -> Deal:
    """Make the command that deals a challenge. With `after`, the player has agreed to give that game up."""
    return Deal(
        ChallengeRequest(**vars(request or DealRequest()), challenge_id=challenge_id),
        after,
        agreed=after is not None,
    )
