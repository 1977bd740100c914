"""What happens on the Journey."""

from dataclasses import dataclass

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class LevelWon(Event):
    player_id: int
    number: int
    stars: int
