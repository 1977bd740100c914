"""The grammar of typed moves.

move   = [FROM] source [[TO] target [IN_ORDER | REVERSED]]
source = card [ELLIPSIS card] [FROM place] | place
target = card [TO column] | place | ANY_CELL [cell] | ANY_EMPTY [column]
"""

from bastion.engine.cards import Card
from bastion.engine.errors import AmbiguousMove, InvalidMove, MoveError
from bastion.engine.moves import CELLS, COLUMNS, Place
from bastion.engine.notation.requests import Request
from bastion.engine.notation.tokens import Sign, Word, read_words
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.phrases import Objection

__all__ = ["Request", "read_requests"]

_ANY_PLACE: dict[Word, tuple[Place, ...]] = {Sign.ANY_CELL: CELLS, Sign.ANY_EMPTY: COLUMNS}
_TO = (Sign.TO, Sign.DASH)
_BETWEEN_MOVES = (Sign.BREAK, Sign.ELLIPSIS, Sign.DASH)
_ORDERS = (Sign.IN_ORDER, Sign.REVERSED)
_LOOK_AHEAD = 5


def read_requests(text: str, vocabulary: Vocabulary = ENGLISH) -> list[Request]:
    words = read_words(text, vocabulary)
    if Sign.A not in words:
        return _read_all(words)
    try:
        in_english = read_requests(text)
    except MoveError:
        return _read_all(_with_a_as_a_word(words))
    _check_one_meaning(in_english, words)
    return in_english


def _with_a_as_a_word(words: list[Word]) -> list[Word]:
    """Before a card or a place, `a` is "to" or "the". Anywhere else it is the cell."""
    read: list[Word] = [Sign.BREAK]
    for word, following in zip(words, [*words[1:], Sign.BREAK], strict=True):
        opens = read[-1] is Sign.BREAK or read[-1] is Sign.FROM
        if word is not Sign.A:
            read.append(word)
        elif not (following is Sign.A or _is_target(following)) or (
            opens and not isinstance(following, Card)
        ):
            read.append(Place.CELL_A)
        elif not opens and read[-1] not in _TO:
            read.append(Sign.TO)
    return read


def _check_one_meaning(in_english: list[Request], words: list[Word]) -> None:
    """English notation stands, unless the same text is a sensible move in the player's language too."""
    try:
        in_own_words = _read_all(_with_a_as_a_word(words))
    except MoveError:
        return
    for as_cell, as_word in zip(in_english, in_own_words, strict=False):
        if str(as_cell) != str(as_word):  # as numbers, cell a and 10♣ are equal
            source, target = as_word[:2]
            if isinstance(source, Card) and isinstance(target, Card) and source.suit != target.suit:
                return
            raise AmbiguousMove(Objection.WHICH_A, cell=as_cell, word=as_word)


def _read_all(words: list[Word]) -> list[Request]:
    # Reversed, so that the next word is the cheap one to take; the breaks spare every end-of-text check.
    words = [Sign.BREAK] * _LOOK_AHEAD + words[::-1]
    requests = []
    while words:
        if (word := words.pop()) not in _BETWEEN_MOVES:
            requests.append(_read_request(word, words))
    if not requests:
        raise InvalidMove(Objection.NO_MOVE)
    return requests


def _read_request(source: Word, words: list[Word]) -> Request:
    if source is Sign.FROM:
        source = words.pop()
    if _is_one_of(source, words[-1]):
        source = words.pop()
    if isinstance(source, Sign) or source is Place.HOME:
        raise InvalidMove(Objection.NO_SOURCE)
    top = _read_rest_of_card(words) if isinstance(source, Card) else None
    target = _read_target(source, words)
    if target is None:
        if isinstance(source, Place):
            raise _no_target(source)
        return Request(source)
    if target is Place.CELL_A and words[-1] in _ANY_PLACE:
        target = words.pop()  # "a free cell"
    if _is_one_of(target, words[-1]) and not _starts_a_move(words):
        target = words.pop()
    if isinstance(target, Card) and words[-1] is Sign.TO and _is_column(words[-2]):
        del words[-2:]  # "onto 8♥ in column 2"
    in_order = words.pop() is Sign.IN_ORDER if words[-1] in _ORDERS else None
    return Request(source, target, in_order, top)


def _read_rest_of_card(words: list[Word]) -> Card | None:
    """Passes over where a card is said to be. Gives the top card of a run that is named by both ends."""
    top = words[-2]
    if words[-1] is Sign.FROM and isinstance(top, Place):
        del words[-2:]
    elif words[-1] is Sign.ELLIPSIS and isinstance(top, Card) and words[-3] in _TO and words[-5] in _ORDERS:
        del words[-2:]
        return top
    return None


def _read_target(source: Card | Place, words: list[Word]) -> Word | None:
    following, after_that = words[-1], words[-2]
    if following in _TO:
        words.pop()
        if not _is_target(after_that):
            raise _no_target(source)
        return words.pop()
    if after_that in _TO:
        return None  # the following word starts a move of its own
    if isinstance(following, Card):
        if isinstance(source, Card) and source.is_neighbour(following):
            one, other = (card.rank_label.lower() + card.suit.name[0].lower() for card in (source, following))
            raise AmbiguousMove(Objection.ONE_MOVE_OR_TWO, one=one, other=other)
        return None
    return words.pop() if _is_target(following) else None


def _is_target(word: Word) -> bool:
    return not isinstance(word, Sign) or word in _ANY_PLACE


def _is_column(word: Word) -> bool:
    return isinstance(word, Place) and word.is_column


def _is_one_of(kind: Word, word: Word) -> bool:
    """As in "free cell a"."""
    return isinstance(word, Place) and word in _ANY_PLACE.get(kind, ())


def _starts_a_move(words: list[Word]) -> bool:
    """Whether the next word, a place, has a target of its own."""
    following = words[-2]
    return following in _TO or (
        _is_target(following) and not isinstance(following, Card) and words[-3] not in _TO
    )


def _no_target(source: Card | Place) -> InvalidMove:
    if isinstance(source, Card):
        return InvalidMove(Objection.NO_TARGET, card=source)
    if source.is_cell:
        return InvalidMove(Objection.NO_TARGET_FROM_CELL, cell=source)
    return InvalidMove(Objection.NO_TARGET_FROM_COLUMN, column=source)
