"""What happens to a challenge."""

from dataclasses import dataclass

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class ChallengeChanged(Event):
    """Some challenge's message is out of date."""
