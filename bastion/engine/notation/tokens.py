"""Typed text, cut into the words that moves are made of."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from bastion.engine.cards import Card
from bastion.engine.errors import AmbiguousMove, InvalidMove
from bastion.engine.moves import Place
from bastion.engine.notation.plain import excerpt, plain
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.phrases import Objection

MAX_LENGTH = 2000


class Sign(Enum):
    TO = auto()
    DASH = auto()  # "to", unless it stands between moves
    FROM = auto()
    BREAK = auto()
    ELLIPSIS = auto()  # a break, unless it spans a run
    IN_ORDER = auto()
    REVERSED = auto()
    ANY_CELL = auto()
    ANY_EMPTY = auto()
    A = auto()  # the cell, or a word of the player's language


Word = Card | Place | Sign

# What may be copied along with moves: the heading of `bastion solve`, the command, or a caption.
_HEADING = re.compile(
    r"(?s).{0,80}? deal \d+: winnable in \d+ moves? [a-z ]+\)|/move(?: moves:)?|(?:[^\W\d]{3,20} ?){1,2}: "
)
_BEFORE_A_PLACE = ("arrow", "TO", "DASH", "FROM")
_BULLET = re.compile(r"[->](?!>)")
_NUMBER = re.compile(r"(\d{1,3})(?:[.)]|: )")


def read_words(text: str, vocabulary: Vocabulary) -> list[Word]:
    if len(text) > MAX_LENGTH:
        raise InvalidMove(Objection.TOO_LONG, most=MAX_LENGTH)
    words: list[Word] = []
    after_arrow = False
    for match in _matches(text, vocabulary):
        if match is None:
            words.append(Sign.BREAK)
        elif match[0] == "a" and vocabulary.has_the_word_a and not after_arrow:
            words.append(Sign.A)
        else:
            words += _meaning(match, vocabulary)
        after_arrow = match is not None and match.lastgroup == "arrow"
    return words


def _matches(typed: str, vocabulary: Vocabulary) -> Iterator[re.Match[str] | None]:
    """Each word that matters, with None for a list's number. Its bullets are left out."""
    text = plain(typed)
    heading = None if vocabulary.pattern.match(text) else _HEADING.match(text)
    at = heading.end() if heading else 0
    last, next_number, is_bulleted = "BREAK", None, False
    while at < len(text):
        number = _NUMBER.match(text, at)
        if number and (last == "BREAK" or (int(number[1]) == next_number and last not in _BEFORE_A_PLACE)):
            at, last, next_number = number.end(), "BREAK", int(number[1]) + 1
            yield None
        elif (last == "BREAK" and _BULLET.match(text, at)) or (
            is_bulleted and text.startswith(" - ", at - 1)
        ):
            at, is_bulleted = at + 1, True
        else:
            match = vocabulary.pattern.match(text, at)
            if match is None or (match.lastgroup == "pair" and len(set(_parts(match))) == 1):
                raise InvalidMove(Objection.UNREADABLE, text=_as_typed(text[at:].split()[0], typed))
            at = match.end()
            if match.lastgroup != "nothing":
                last = str(match.lastgroup)
                yield match


def _meaning(match: re.Match[str], vocabulary: Vocabulary) -> list[Word]:
    kind = str(match.lastgroup)
    if "card" in kind:
        card, *others = (ENGLISH if kind == "english_card" else vocabulary).cards(*_parts(match))
        if others:
            cards = ", ".join(f"`{each.label}`" for each in (card, *others))
            raise AmbiguousMove(Objection.WHICH_CARD, text=match[0], cards=cards)
        return [card]
    if kind == "pair":  # FreeCell's notation
        source, target = map(Place.parse, _parts(match))
        return [Sign.BREAK, source, Sign.TO, target]
    if kind in ("cell", "column", "place"):
        return [vocabulary.place(*_parts(match))]
    return [Place.HOME if kind == "home" else Sign.TO if kind == "arrow" else Sign[kind]]


def _parts(match: re.Match[str]) -> list[str]:
    return [part.strip(" -") for part in match.groups() if part][1:]


def _as_typed(word: str, typed: str) -> str:
    return excerpt(next((each for each in typed.split() if plain(each) == word), word))
