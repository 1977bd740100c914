"""Typed text in one plain form, whatever keyboard, app or clipboard it came through."""

import re
import unicodedata
from functools import lru_cache

_WRAPPING = "`'\"|*_~\\"  # quotes, and Discord's markdown
_SYMBOLS = {"CLUB": "♣", "DIAMOND": "♦", "HEART": "♥", "SPADE": "♠", "KEYCAP TEN": "10", "MINUS": "-"}


def plain(text: str) -> str:
    """Lower case with no accents, wrapping or invisible marks, and one form of each digit, dash and suit."""
    text = "".join(map(_plain_character, unicodedata.normalize("NFKD", text).casefold()))
    return re.sub(" +", " ", text).strip()


def excerpt(text: str) -> str:
    """Enough of a text to point at it, fit for a code span, where it cannot become a link or a mention."""
    return "".join(filter(str.isprintable, text.replace("`", "")))[:20].strip() or "\N{REPLACEMENT CHARACTER}"


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    if character in "\n)":  # a bracket can end a list's number
        return character
    if category in ("Mn", "Me", "Cf"):
        return ""
    if character.isspace() or character in _WRAPPING or category in ("Ps", "Pe", "Pi", "Pf"):
        return " "
    if character.isascii():
        return character
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category[0] == "P":
        return "-" if category == "Pd" else ","
    return _plain_symbol(character) if category[0] == "S" else character


def _plain_symbol(symbol: str) -> str:
    name = unicodedata.name(symbol, "")
    if name.startswith("PLAYING CARD"):
        return name.removeprefix("PLAYING CARD").lower() + " "
    if "ARROW" in name and "RIGHT" in name and "LEFT" not in name:
        return ">"
    return next((usual for word, usual in _SYMBOLS.items() if word in name), symbol)
