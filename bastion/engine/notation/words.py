"""Typed text, cut into the words that moves are made of."""

import re
import unicodedata
from enum import Enum, auto

from bastion.engine.cards import RANK_LETTERS, RANK_NAMES, Card
from bastion.engine.errors import InvalidMove
from bastion.engine.moves import Place

MAX_LENGTH = 2000
EXAMPLES = "Try `7h`, `7h on 8h` or `7h to 3`."


class Sign(Enum):
    TO = auto()
    BREAK = auto()
    IN_ORDER = auto()
    ANY_CELL = auto()
    ANY_EMPTY = auto()


Word = Card | Place | Sign

_RANKS = {
    spelling: rank
    for rank, spellings in enumerate(zip(RANK_LETTERS.lower(), RANK_NAMES, strict=True), start=1)
    for spelling in spellings
} | {"10": 10}
_SUITS = {
    spelling: suit for suit, spellings in enumerate(("c♣♧", "d♦♢", "h♥♡❤", "s♠♤")) for spelling in spellings
}
_RANK = "|".join(sorted(_RANKS, key=len, reverse=True))
_END = r"(?![a-z0-9])"
_WORD = re.compile(
    rf"""
      (?P<rank>{_RANK})
        (?: \ *(?:of\ +)?:?(?P<suit_name>club|diamond|heart|spade)s?{_END}:?
          | \ *(?P<suit_symbol>[♣♧♦♢♥♡❤♠♤])
          | (?P<suit_letter>[cdhs]){_END} )
    | (?:col(?:umn)?\ *)?(?P<column>10|[1-9]){_END}
    | (?:cell\ +)?(?P<cell>[ab]){_END}
    | (?P<home>home|foundations?){_END}
    | (?P<ANY_CELL>(?:(?:free|empty)\ *)?cell){_END}
    | (?P<ANY_EMPTY>empty(?:\ +col(?:umn)?)?){_END}
    | (?P<IN_ORDER>in\ +order){_END}
    | (?P<TO>[-–—=]*>|[-–—→➡⇒]|(?:onto|into|to|on|in){_END})
    | (?P<BREAK>[,;.\n]|(?:then|and){_END})
    | \ + | the{_END}
    """,
    re.VERBOSE,
)
_TIDY = str.maketrans(
    dict.fromkeys("`'\"‘’“”«»\t\r", " ") | dict.fromkeys("\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff", "")
)


def read_words(text: str) -> list[Word]:
    if len(text) > MAX_LENGTH:
        raise InvalidMove(f"That is over {MAX_LENGTH:,} characters. Send the moves in two parts.")
    text = unicodedata.normalize("NFKC", text).translate(_TIDY).lower()
    words: list[Word] = []
    at = 0
    while at < len(text):
        match = _WORD.match(text, at)
        if match is None:
            raise InvalidMove(f"I can't read {_quote(text[at:])}. {EXAMPLES}")
        if match.lastgroup:
            words.append(_word(match, match.lastgroup))
        at = match.end()
    return words


def _word(match: re.Match[str], kind: str) -> Word:
    if match["rank"]:
        return Card.of(_RANKS[match["rank"]], _SUITS[match[kind][0]])
    if kind in ("column", "cell"):
        return Place.parse(match[kind])
    return Place.HOME if kind == "home" else Sign[kind]


def _quote(rest: str) -> str:
    """A code span keeps typed text from becoming a link or a mention. Backticks are gone by now."""
    word = "".join(filter(str.isprintable, rest.partition(" ")[0].partition("\n")[0]))[:20]
    return f"`{word}`" if word else "that"
