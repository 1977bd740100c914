"""What a player is told of a lesson."""

from dataclasses import dataclass

from bastion.core.views import About
from bastion.engine.cards import Card


@dataclass(frozen=True, slots=True)
class AboutLesson(About):
    number: int
    out_of: int
    step: int | None  # None once the player has left the lesson's path
    card: Card | None  # to tap next

    @property
    def suggested_card(self) -> Card | None:
        return self.card
