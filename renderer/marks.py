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
    tried: Move | None = None  # a wrong move, which was taken back
    aim: Card | None = None  # to be freed from the cards that lie on it
    to_move: Card | None = None
    sent_home: tuple[Card, ...] = ()  # by the last move

    @property
    def cards(self) -> set[Card]:
        return {card for card in (self.moved, self.held, self.aim, self.hint and self.hint.card) if card}

    @staticmethod
    def after(step: Step) -> "Marks":
        return Marks(step.moves[0].card, step.origin) if step.moves else Marks()


NO_MARKS = Marks()
