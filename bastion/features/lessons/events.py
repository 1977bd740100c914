"""What happens in the tutorial."""

from dataclasses import dataclass

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class TutorialFinished(Event):
    player_id: int
