"""Typed text in one plain form, whatever keyboard, app or clipboard it came through."""

import re
import unicodedata
from functools import lru_cache

_WRAPPING = "`'\"|*_~\\"  # quotes, and Discord's markdown
_SYMBOLS = {"CLUB": "♣", "DIAMOND": "♦", "HEART": "♥", "SPADE": "♠", "KEYCAP TEN": "10", "MINUS": "-"}
# PySolFC calls deal 2 ms2. Thousands may be set apart as in any language.
_NUMBER = r"(?:#|ms)? ?(\d{1,12}|\d{1,3}(?:[,. ]\d{3}){1,3})"


def plain(text: str) -> str:
    """Fold case, accents, wrapping and invisible marks, and the forms of digits, dashes and suits."""
    text = "".join(map(_plain_character, unicodedata.normalize("NFKD", text).casefold()))
    return re.sub(" +", " ", text).strip()


def read_number(text: str) -> int | None:
    """Read the number of a deal or a puzzle."""
    number = re.fullmatch(_NUMBER, plain(text))
    return int(re.sub(r"\D", "", number[1])) if number else None


def excerpt(text: str) -> str:
    """Return enough of a text to point at it, fit for a code span, where it cannot
    become a link or a mention.
    """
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
