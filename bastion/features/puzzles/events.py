"""What happens in a puzzle."""

from dataclasses import dataclass

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class PuzzleDecided(Event):
    """A rated try has been won or lost."""

    player_id: int
    number: int
    is_won: bool
