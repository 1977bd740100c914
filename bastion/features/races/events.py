"""What happens in a race."""

from dataclasses import dataclass

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class RacerProgressed(Event):
    player_id: int
    race_id: int
    ends_at: int
    reached: int  # puzzles behind them
    solved: int
    misses: int
