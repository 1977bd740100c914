"""What happens in a challenge."""

from dataclasses import dataclass

from bastion.features.practice.events import DealWon


@dataclass(frozen=True, slots=True)
class ChallengeWon(DealWon):
    challenge_id: int
