"""Why a challenge cannot be played."""

from bastion.features.challenges.refusals import ChallengeRefusal
from bastion.words import later
from bastion.words.base import FeatureWords

WORDS = FeatureWords(
    refusals={
        ChallengeRefusal.CHALLENGE_GONE: later("That challenge is gone. Start a game with /play."),
        ChallengeRefusal.CHALLENGE_ELSEWHERE: later(
            "That challenge belongs to another server. Start a game with /play."
        ),
    }
)
