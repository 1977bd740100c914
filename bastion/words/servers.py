"""Why a server's settings cannot be changed."""

from bastion.features.servers.refusals import ServerRefusal
from bastion.words import later
from bastion.words.base import FeatureWords

WORDS = FeatureWords(
    refusals={
        ServerRefusal.ONE_ROLE_TWICE: later(
            "The champions' role can't be the one that I ping. Choose another."
        ),
        ServerRefusal.NOT_SET_UP: later("There is no daily post here. Start it with `/setup channel:`."),
        ServerRefusal.NO_CHANNEL: later("Choose a channel too: `/setup channel:`."),
    }
)
