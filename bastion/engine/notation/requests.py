"""What a player asked for, before the position has any say."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.moves import Place
from bastion.engine.notation.words import Sign, Vague
from bastion.engine.phrases import Notation, Translate

_SUITS_AS_LETTERS = str.maketrans("♣♦♥♠AJQK", "cdhsajqk")


class Request(NamedTuple):
    source: Card | Place | Vague
    target: Card | Place | Sign | Vague | None = None  # None is a tap
    in_order: bool | None = None  # None leaves a run to go whichever way is shorter
    top: Card | None = None  # the other end of a run, if it was named
    origin: tuple[Place, ...] = ()  # where the card was said to be

    def words(self, translate: Translate = str) -> str:
        """Write the move, as in "9♣ on 10♣", "2♥ to cell a" or "4♣…3♣ to column 2, reversed"."""
        source, target, in_order, top, _ = self
        card = source.named(translate) if isinstance(source, Place) else source.label
        if top:
            card += f"…{top.label}"
        if target is None:
            return card
        if isinstance(target, Card | Vague):
            move = translate(Notation.ON_CARD).format(card=card, target=target.label)
        else:
            move = translate(_phrase(target)).format(card=card, column=target, cell=target)
        if in_order is None:
            return move
        return translate(Notation.IN_ORDER if in_order else Notation.REVERSED).format(move=move)

    def __str__(self) -> str:
        return self.words()


class Offer(NamedTuple):
    """The moves that a refusal suggests sending."""

    requests: Sequence[Request]
    in_letters: bool = False  # 7h, not 7♥

    def words(self, translate: Translate = str) -> str:
        text = ", ".join(request.words(translate) for request in self.requests)
        return (
            re.sub(r"\w[♣♦♥♠]", lambda card: card[0].translate(_SUITS_AS_LETTERS), text)
            if self.in_letters
            else text
        )


def _phrase(target: Place | Sign) -> Notation:
    if isinstance(target, Sign):
        return Notation.TO_ANY_CELL if target is Sign.ANY_CELL else Notation.TO_ANY_COLUMN
    return (
        Notation.TO_COLUMN if target.is_column else Notation.TO_CELL if target.is_cell else Notation.TO_HOME
    )
