"""Why a move was refused: a code and its values, which read as English unless they are translated."""

from collections.abc import Callable, Sequence
from typing import Protocol, Self, runtime_checkable

from bastion.engine.cards import Card
from bastion.engine.phrases import Advice, Objection, Translate
from bastion.engine.rules import Variant

_Numeral = Callable[[int], str]


@runtime_checkable
class _Worded(Protocol):
    def words(self, translate: Translate) -> str: ...


class MoveError(ValueError):
    """A move was refused, and nothing changed."""

    def __init__(self, *args: object, **values: object) -> None:
        self.code = args[0] if args and isinstance(args[0], Objection) else None
        self.values = values
        self.offers: Sequence[_Worded] = ()
        self._ruled_out: Sequence[_Worded] = ()
        self._as_examples = False
        super().__init__(*([self.words()] if self.code else args))

    def offering(
        self, offers: Sequence[_Worded], *, ruled_out: Sequence[_Worded] = (), as_examples: bool = False
    ) -> Self:
        """Name what the player could send instead, and any reading that cannot be played."""
        self.offers, self._ruled_out, self._as_examples = offers, ruled_out, as_examples
        self.args = (self.words(),)
        return self

    def words(self, translate: Translate = str, numeral: _Numeral = "{:,}".format) -> str:
        if self.code is None:
            return str(self)
        values = {name: _written(value, translate, numeral) for name, value in self.values.items()}
        offer = Advice.EXAMPLES if self._as_examples else Advice.ONE_OF if self.offers[1:] else Advice.IF_SO
        sentences = [translate(self.code).format_map(values)]
        for advice, moves in ((offer, self.offers), (Advice.RULED_OUT, self._ruled_out)):
            if moves:
                listed = ", ".join(f"`{move.words(translate)}`" for move in moves)
                sentences.append(translate(advice).format(moves=listed))
        return " ".join(sentences)


class InvalidMove(MoveError):
    """The text is not a move."""


class IllegalMove(MoveError):
    """The rules forbid the move here."""


class AmbiguousMove(MoveError):
    """The text could mean more than one thing."""


def _written(value: object, translate: Translate, numeral: _Numeral) -> str:
    match value:
        case Card():
            return value.label
        case Variant():
            return translate(value.rules.name)
        case int():
            return numeral(value) if type(value) is int else str(value)  # a Place is an int too
        case _Worded():
            return value.words(translate)
    return str(value)
