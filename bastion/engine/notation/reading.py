"""The grammar of typed moves.

move   = [FROM] source [[TO] target [IN_ORDER | REVERSED]] [verb]
source = card [ELLIPSIS card] [(FROM | TO) place] | place | ANY_CELL [cell]
target = card [TO column] | place | ANY_CELL [cell] | ANY_EMPTY [column]
"""

from bastion.engine.cards import Card
from bastion.engine.errors import AmbiguousMove, InvalidMove, MoveError
from bastion.engine.moves import CELLS, COLUMNS, Place
from bastion.engine.notation.clauses import BREAKS, TO, VERBS, in_plain_order, is_a_card, is_a_target
from bastion.engine.notation.requests import Offer, Request
from bastion.engine.notation.tokens import read_words
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.notation.words import Number, Sign, Vague, Word
from bastion.engine.phrases import Objection

__all__ = ["Request", "read_requests"]

_ANY_PLACE: dict[Word, tuple[Place, ...]] = {Sign.ANY_CELL: CELLS, Sign.ANY_EMPTY: COLUMNS}
_IMPLIED: dict[Word, Place | Sign] = {Sign.PARK: Sign.ANY_CELL, Sign.COLLECT: Place.HOME}
_TO = (*TO, Sign.DASH)
_ENDS = (Sign.BREAK, *VERBS)
_BETWEEN_MOVES = (*_ENDS, Sign.ELLIPSIS, Sign.DASH)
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
    read: list[Word] = []
    previous: Word = Sign.BREAK
    ahead = [*words, Sign.BREAK, Sign.BREAK]
    for word, following, after_that in zip(words, ahead[1:], ahead[2:], strict=False):
        opens = previous in BREAKS or previous is Sign.FROM
        is_the = is_a_card(following) or after_that in TO  # "a dama", "a coluna 3 para 5"
        if word is not Sign.A:
            read.append(word)
        elif not (following is Sign.A or is_a_target(following)) or (opens and not is_the):
            read.append(Place.CELL_A)
        elif not opens and previous not in _TO:
            read.append(Sign.TO)
        if read and read[-1] not in VERBS:
            previous = read[-1]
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
            raise AmbiguousMove(Objection.WHICH_A).offering([Offer(in_english), Offer(in_own_words)])


def _read_all(words: list[Word]) -> list[Request]:
    # Reversed, so that the next word is the cheap one to take; the breaks spare every end-of-text check.
    words = [Sign.BREAK] * _LOOK_AHEAD + in_plain_order(words)[::-1]
    has_verbs = any(verb in words for verb in VERBS)
    requests: list[Request] = []
    while words:
        if (word := words.pop()) in _BETWEEN_MOVES:
            continue
        request = _read_request(word, words)
        if request.target is None:
            request = request._replace(target=_IMPLIED.get(words[-1]))
        if request.target is None:
            # In "park 7♥ and 2♣", the verb may be meant for both.
            if not is_a_card(request.source) or (has_verbs and words[-1] is not Sign.MOVE):
                raise _no_target(request.source)
            _check_one_move(requests, request, words)
        requests.append(request)
    if not requests:
        raise InvalidMove(Objection.NO_MOVE)
    return requests


def _check_one_move(before: list[Request], tap: Request, words: list[Word]) -> None:
    one, other = tap.source, words[-1]
    if isinstance(one, Card) and isinstance(other, Card) and one.is_neighbour(other) and words[-2] not in _TO:
        readings = ([*before, Request(one, other)], [*before, tap, Request(other)])
        question = AmbiguousMove(Objection.ONE_MOVE_OR_TWO, one=one, other=other)
        raise question.offering([Offer(reading, in_letters=True) for reading in readings])


def _read_request(first: Word, words: list[Word]) -> Request:
    source = _read_source(first, words)
    top, origin = (_read_top(words), _read_origin(words)) if is_a_card(source) else (None, ())
    if origin and isinstance(source, Vague) and source.number:
        source = Vague(source.label, source.meanings[:-1])  # "the 7 from column 3" is no column
    target = _read_target(source, words)
    if target is None:
        return Request(source, origin=origin)
    if is_a_card(target) and words[-1] in TO and _is_column(words[-2]):
        del words[-2:]  # "onto 8♥ in column 2"
    elif is_a_card(source) and words[-1] is Sign.FROM and _is_column(words[-2]) and words[-3] in _ENDS:
        del words[-2:]  # "7♥ to 2 from 3"
    in_order = words.pop() is Sign.IN_ORDER if words[-1] in _ORDERS else None
    return Request(source, target, in_order, top, origin)


def _read_source(first: Word, words: list[Word]) -> Card | Place | Vague:
    source = words.pop() if first is Sign.FROM else first
    if source in _ANY_PLACE and (place := _one_of(source, words[-1])) is not None:
        words.pop()
        return place
    if source is Sign.ANY_CELL:
        return Vague("a, b", CELLS)
    if isinstance(source, Number):
        is_on_a_card = words[-1] is Sign.ON and (isinstance(words[-2], Number) or is_a_card(words[-2]))
        may_be_rank = first is not Sign.FROM and (source.is_named or is_on_a_card or _is_placed(words))
        return source.column_or_rank() if may_be_rank else source.column
    if is_a_card(source) or (isinstance(source, Place) and source is not Place.HOME):
        assert not isinstance(source, Sign)
        return source
    raise InvalidMove(Objection.NO_SOURCE)


def _is_placed(words: list[Word]) -> bool:
    return words[-1] is Sign.FROM and is_a_target(words[-2])


def _read_top(words: list[Word]) -> Card | None:
    """Read the top card of a run that is named by both ends."""
    top = words[-2]
    if words[-1] is Sign.ELLIPSIS and isinstance(top, Card) and words[-3] in _TO and words[-5] in _ORDERS:
        del words[-2:]
        return top
    return None


def _read_origin(words: list[Word]) -> tuple[Place, ...]:
    """Read where a card is said to be: "from column 3", or "in cell a" before its target."""
    link, place = words[-1], words[-2]
    if link is not Sign.FROM and not (link is Sign.TO and words[-3] in TO):
        return ()
    if place is Sign.ANY_CELL:
        del words[-2:]
        if (cell := _one_of(place, words[-1])) is None:
            return CELLS
        words.pop()
        return (cell,)
    if isinstance(place, Place | Number):
        del words[-2:]
        return (place.column if isinstance(place, Number) else place,)
    return ()


def _read_target(source: Card | Place | Vague, words: list[Word]) -> Card | Place | Sign | Vague | None:
    link = words.pop() if words[-1] in _TO else None
    if link and not is_a_target(words[-1]):
        raise _no_target(source)
    if not link and (words[-2] in _TO or _is_a_whole_card(words[-1]) or not is_a_target(words[-1])):
        return None  # the following word starts a move of its own
    target = words.pop()
    if target is Place.CELL_A and (words[-1] in _ANY_PLACE or _is_a_space(words[-1])):
        target = words.pop()  # "a free cell"
    if target in _ANY_PLACE and not _starts_a_move(words):
        if (place := _one_of(target, words[-1])) is not None:
            words.pop()
            return place
        if isinstance(words[-1], Number) and words[-2] in _ENDS:
            raise InvalidMove(Objection.NO_SUCH_CELL_NUMBER)
    if isinstance(target, Number):
        return target.column_or_rank() if target.is_named or link is Sign.ON else target.column
    return target


def _is_a_whole_card(word: Word) -> bool:
    return isinstance(word, Card) or (isinstance(word, Vague) and word.always_asks)


def _is_a_space(word: Word) -> bool:
    return isinstance(word, Vague) and not is_a_card(word)


def _is_column(word: Word) -> bool:
    return isinstance(word, Number) or (isinstance(word, Place) and word.is_column)


def _one_of(kind: Word, word: Word) -> Place | None:
    """Find the place that "free cell a", "cell 1" or "empty column 7" names."""
    places = _ANY_PLACE[kind]
    if isinstance(word, Number):
        return places[word.value - 1] if word.value <= len(places) else None
    return word if isinstance(word, Place) and word in places else None


def _starts_a_move(words: list[Word]) -> bool:
    """Tell whether the next word, a place, has a target of its own."""
    following = words[-2]
    return following in _TO or (is_a_target(following) and not is_a_card(following) and words[-3] not in _TO)


def _no_target(source: Card | Place | Vague) -> InvalidMove:
    if isinstance(source, Place):
        if source.is_cell:
            return InvalidMove(Objection.NO_TARGET_FROM_CELL, cell=source)
        return InvalidMove(Objection.NO_TARGET_FROM_COLUMN, column=source)
    return (
        InvalidMove(Objection.NO_TARGET, card=source) if is_a_card(source) else InvalidMove(Objection.NO_MOVE)
    )
