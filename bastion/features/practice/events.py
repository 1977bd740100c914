"""What happens in a numbered deal."""

from dataclasses import dataclass

from bastion.core.events import Event
from bastion.engine.rules import Variant


@dataclass(frozen=True, slots=True)
class DealBegun(Event):
    player_id: int
    variant: Variant
    deal: int


@dataclass(frozen=True, slots=True)
class DealWon(Event):
    player_id: int
    variant: Variant
    deal: int
    moves: int
    aided: bool


@dataclass(frozen=True, slots=True)
class HelpTaken(Event):
    player_id: int
    variant: Variant
    deal: int
