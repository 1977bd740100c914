"""What a player is told of a lesson."""

from dataclasses import dataclass

from bastion.engine.cards import Card


@dataclass(frozen=True, slots=True)
class AboutLesson:
    number: int
    out_of: int
    step: int | None  # None once the player has left the lesson's path
    card: Card | None  # to tap next
