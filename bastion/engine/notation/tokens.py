"""Typed text, cut into the words that moves are made of."""

import re
from collections.abc import Iterator

from bastion.engine.errors import InvalidMove
from bastion.engine.moves import CELLS, COLUMNS, Place
from bastion.engine.notation.plain import excerpt, plain
from bastion.engine.notation.terms import Term
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.notation.words import Number, Sign, Vague, Word, cards_of_rank
from bastion.engine.phrases import Objection

MAX_LENGTH = 2000

# What may be copied along with moves: the heading of `bastion solve`, the command, or a caption.
_HEADING = re.compile(
    r"(?s).{0,80}? deal \d+: winnable in \d+ moves? [a-z ]+\)|/move(?: moves:)?|(?:[^\W\d]{3,20} ?){1,2}: "
)
_BULLET = re.compile(r"[->](?!>)")
_LIST_NUMBER = re.compile(r"(\d{1,3})(?:[.)]|: )")
# In plain form, 3ª would be FreeCell's 3a, and 3º a card.
_ORDINAL_MARK = re.compile(r"(?<=\d)\.?[ªº°]")
_BEFORE_A_PLACE = ("arrow", "to", "on", "dash", "from")
_SIGNS = {sign.name.lower(): sign for sign in Sign} | {"arrow": Sign.TO}


def read_words(text: str, vocabulary: Vocabulary) -> list[Word]:
    if len(text) > MAX_LENGTH:
        raise InvalidMove(Objection.TOO_LONG)
    words: list[Word] = []
    last, after_english = "break", False
    for kind, match in _matches(text, vocabulary):
        is_word_a = match[0] == "a" and vocabulary.has_the_word_a and not after_english
        wants_a_place = last in _BEFORE_A_PLACE or (last == "the" and words[-1:] in ([Sign.TO], [Sign.ON]))
        wants_a_place |= words[-1:] in ([Sign.A], [Sign.FROM])
        if is_word_a:
            words.append(Sign.A)
        elif kind == "it":  # "take 7♥ and put it on 8♥" is one move
            while words and words[-1] in (Sign.BREAK, Sign.AND, Sign.MOVE):
                words.pop()
        elif kind == "number":
            if last == "the" and match[0] == "one":  # "that one" is no column
                raise InvalidMove(Objection.UNREADABLE, text=match[0])
            words.append(Number(vocabulary.number(match[0]), last == "the" or match[0].isalpha()))
        elif (
            kind == "pair" and wants_a_place and vocabulary.has_the_word_a and re.fullmatch(r"\d+a", match[0])
        ):
            words.append(Place.parse(match[0][:-1]))  # "na 3a"
        elif (
            kind == "ordinal"
            and match[0].isalpha()
            and not wants_a_place
            and vocabulary.number(match[0]) == 1
        ):
            if last not in ("break", "and", "move"):  # "7♥ first" could be a time or a column
                raise InvalidMove(Objection.UNREADABLE, text=_as_typed(match[0], text))
        elif kind != "the":
            words += _meaning(kind, match, vocabulary)
        last, after_english = kind, kind == "arrow" or match[0] in ("to", "on", "onto", "in", "into")
    return words


def _matches(typed: str, vocabulary: Vocabulary) -> Iterator[tuple[str, re.Match[str]]]:
    """Yield each word that matters, with its kind. A list's number is a break; bullets are left out."""
    text = plain(_ORDINAL_MARK.sub("th", typed))
    first = vocabulary.pattern.match(text)
    heading = None if first and _kind(first, vocabulary) != "ignored" else _HEADING.match(text)
    at = heading.end() if heading else 0
    last, next_number, is_bulleted = "break", None, False
    while at < len(text):
        match = vocabulary.pattern.match(text, at)
        kind = _kind(match, vocabulary) if match else ""
        number = None if kind.endswith("by_ordinal") else _LIST_NUMBER.match(text, at)
        if number and (last == "break" or (int(number[1]) == next_number and last not in _BEFORE_A_PLACE)):
            at, last, next_number = number.end(), "break", int(number[1]) + 1
            yield last, number
        elif (last == "break" and _BULLET.match(text, at)) or (
            is_bulleted and text.startswith(" - ", at - 1)
        ):
            at, is_bulleted = at + 1, True
        elif match is None or (kind == "pair" and len(set(_parts(match))) == 1):
            raise InvalidMove(Objection.UNREADABLE, text=_as_typed(text[at:].split()[0], typed))
        else:
            at = match.end()
            if kind not in ("nothing", "ignored"):
                last = last if kind in ("the", "move") else "break" if kind == "and" else kind
                yield kind, match


def _kind(match: re.Match[str], vocabulary: Vocabulary) -> str:
    if match.lastgroup == "number" and vocabulary.is_only_a_rank(match[0]):
        return "rank"
    if match.lastgroup != "word":
        return str(match.lastgroup)
    term = vocabulary.term(match[0])
    return "break" if term is Term.THEN else term.name.lower()


def _meaning(kind: str, match: re.Match[str], vocabulary: Vocabulary) -> list[Word]:
    if kind in _SIGNS:
        return [_SIGNS[kind]]
    parts = _parts(match)
    if "card" in kind:
        cards = (ENGLISH if kind == "english_card" else vocabulary).cards(*parts)
        return [cards[0] if len(cards) == 1 else Vague(match[0], tuple(cards), always_asks=True)]
    if kind == "rank":
        cards_meant = cards_of_rank(vocabulary.rank(*parts))
        return [Vague(cards_meant[0].rank_label, cards_meant)]
    if kind == "pair":  # FreeCell's notation
        source, target = map(Place.parse, parts)
        return [Sign.BREAK, source, Sign.TO, target]
    if kind == "space":
        return [Vague(match[0], (Sign.ANY_CELL, Sign.ANY_EMPTY))]
    if kind.startswith("any"):
        return [Sign.ANY_CELL if "cell" in kind else Sign.ANY_EMPTY]
    if kind == "home":
        return [Place.HOME]
    number = vocabulary.number(*parts)
    return [CELLS[number > 1] if kind.startswith(("cell", "letter")) else COLUMNS[number - 1]]


def _parts(match: re.Match[str]) -> list[str]:
    return [part.strip(" -") for part in match.groups() if part][1:]


def _as_typed(word: str, typed: str) -> str:
    return excerpt(next((each for each in typed.split() if plain(each) == word), word))
