"""What a player asked for, before the position has any say."""

from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.errors import AmbiguousMove, InvalidMove
from bastion.engine.moves import Place
from bastion.engine.notation.words import EXAMPLES, Sign, Word, read_words

_ANY_PLACE = {Sign.ANY_CELL: "cell", Sign.ANY_EMPTY: "empty"}


class Request(NamedTuple):
    source: Card | Place
    target: Word | None = None  # None is a tap
    in_order: bool = False

    def __str__(self) -> str:
        source, target, in_order = self
        if target is None:
            return source.label
        name = _ANY_PLACE[target] if isinstance(target, Sign) else target.label
        link = " on " if isinstance(target, Card) else " " if target is Place.HOME else " to "
        return source.label + link + name + (" in order" if in_order else "")


def read_requests(text: str) -> list[Request]:
    # Reversed, so that the next word is the cheap one to take; the breaks spare every end-of-text check.
    words = [Sign.BREAK, Sign.BREAK, *reversed(read_words(text))]
    requests = []
    while words:
        if (word := words.pop()) is not Sign.BREAK:
            requests.append(_read_request(word, words))
    if not requests:
        raise InvalidMove(f"Name a move. {EXAMPLES}")
    return requests


def _read_request(source: Word, words: list[Word]) -> Request:
    if isinstance(source, Sign) or source is Place.HOME:
        raise InvalidMove(f"A move starts with a card, a column or a cell. {EXAMPLES}")
    target = _read_target(source, words)
    if target is None:
        if isinstance(source, Place):
            raise InvalidMove(f"Where should the card in {source.label} go? Try `{source} to 5`.")
        return Request(source)
    in_order = words[-1] is Sign.IN_ORDER
    if in_order:
        words.pop()
    return Request(source, target, in_order)


def _read_target(source: Card | Place, words: list[Word]) -> Word | None:
    following, after_that = words[-1], words[-2]
    if following is Sign.TO:
        words.pop()
        if isinstance(after_that, Sign) and after_that not in _ANY_PLACE:
            raise InvalidMove(f"Where should {source.label} go? {EXAMPLES}")
        return words.pop()
    if after_that is Sign.TO:
        return None  # the following word starts a move of its own
    if isinstance(following, Card):
        if isinstance(source, Card) and source.is_neighbour(following):
            one, other = (card.rank_label.lower() + card.suit.name[0].lower() for card in (source, following))
            raise AmbiguousMove(
                f"Is that one move or two? Send `{one} on {other}` for one, or `{one}, {other}` for two."
            )
        return None
    return words.pop() if isinstance(following, Place) or following in _ANY_PLACE else None
