"""Why a game cannot be shared."""

from bastion.features.shares.refusals import ShareRefusal
from bastion.words import later, plural
from bastion.words.base import FeatureWords

WORDS = FeatureWords(
    refusals={
        ShareRefusal.JUST_SHARED: later(
            "You've just shared that here. Share it somewhere else, or again in an hour."
        ),
        ShareRefusal.NO_CHALLENGE: later(
            "This deal cannot be won, so it makes no challenge. Start another with /play."
        ),
        ShareRefusal.TOO_MANY_SHARES: lambda refusal: plural(
            "The limit is {count} share a minute. Try again in a minute.",
            "The limit is {count} shares a minute. Try again in a minute.",
            refusal.values["most"],
        ),
    }
)
