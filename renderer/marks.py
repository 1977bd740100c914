"""What a board points out, besides the cards themselves."""

from dataclasses import dataclass

from bastion.engine.cards import Card
from bastion.engine.history import Step
from bastion.engine.moves import Move, Place


@dataclass(frozen=True, slots=True)
class Marks:
    moved: Card | None = None  # the card of the last move, which may be home by now
    moved_from: Place | None = None
    hint: Move | None = None
    held: Card | None = None  # picked up, and waiting to be told where to go

    @property
    def cards(self) -> set[Card]:
        return {card for card in (self.moved, self.held, self.hint.card if self.hint else None) if card}

    @staticmethod
    def after(step: Step) -> "Marks":
        return Marks(step.moves[0].card, step.origin) if step.moves else Marks()


NO_MARKS = Marks()
