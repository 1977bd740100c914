"""What a board points out, besides the cards themselves."""

from dataclasses import dataclass, replace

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
    ruled_out: frozenset[Card] = frozenset()  # top cards that a clue says are not the one to move
    sent_home: tuple[Card, ...] = ()  # by the last move
    tallest: int | None = None  # the most cards that a column will ever hold, which sets the picture's height

    @property
    def cards(self) -> set[Card]:
        return {card for card in (self.moved, self.held, self.aim, self.hint and self.hint.card) if card}

    def visible(self) -> "Marks":
        """Drop the marks that others replace. What is about to be done replaces what was done."""
        marks = self
        if self.held or self.hint or self.tried:
            marks = replace(marks, moved=None, moved_from=None, sent_home=())
        if self.held or self.hint:
            marks = replace(marks, to_move=None)
        if self.tried and (self.held or (self.hint and self.aim)):
            marks = replace(marks, tried=None)
        return marks

    @staticmethod
    def after(step: Step) -> "Marks":
        return Marks(step.moves[0].card, step.origin) if step.moves else Marks()


NO_MARKS = Marks()
