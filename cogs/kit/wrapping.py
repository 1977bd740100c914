"""Estimating how many lines a message takes on a phone, so that it can be cut to fit before it is sent.

Widths are those of Noto Sans at 16 px, rounded up. The demo uses that font, and Discord's own is narrower.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

LINE_WIDTH, LINE_HEIGHT = 302, 22  # in px, on a phone 390 px wide

_LETTERS = {
    4.4: " ijl.,:;'!·íìîï",
    6.0: "Ift()-J",
    7.0: "rг/",
    8.6: "cszvyxkзсктухэяLFçсS",
    9.3: "aeáàâäãéèêë0123456789аевлёьEPTYZ+",
    10.0: "bdghnopquñóôöõúùûüßбдонпрчVXK",
    10.5: "ийцABCR",
    12.7: "wмфыжъDGHNOQU…",
    15.0: "mMWшщю@",
}
_WIDTHS = {letter: width for width, letters in _LETTERS.items() for letter in letters}
_LATIN_TO_CYRILLIC, _OTHER_LETTER, _SYMBOL = "\u052f", 17.0, 23.0
_ORDINARY_CAPITALS, _CAPITAL = "АБВГЕЁЗИЙКЛНОПРСТУХЦЧЭЯДÁÀÂÄÉÈÊÍÓÖÚÜÇÑ", 12.7
_VERY_WIDE = re.compile("[\ufdf0-\ufdfd\u2e3a\u2e3b\ua9c1-\ua9c5\U00012000-\U0001254f]")
_BOLD = 1.09
_UNKNOWN_NAME = "@" + "n" * 32  # the longest that a mention of a member can be


def line_count(lines: Iterable[str]) -> int:
    """Count the lines that these lines of Discord's markdown wrap into."""
    return sum(map(_wrapped, lines))


@lru_cache(maxsize=1024)
def narrowed(text: str, width: int) -> str:
    """Cut plain text to about so many px, and end it with an ellipsis if it was wider."""
    kept = sum(reach <= width for reach in accumulate(map(_width, text)))
    return text if kept == len(text) else text[: max(kept - 1, 0)] + "…"


@lru_cache(maxsize=256)
def _wrapped(line: str) -> int:
    line = re.sub(r"(?<!\\)<@\d+>", _UNKNOWN_NAME, re.sub(r"(?<!\\)\[(.*?)\]\(https://.*?\)", r"\1", line))
    count, used, is_bold = 1, 0.0, False
    for word in line.split(" "):
        widths = []
        for token in re.findall(r"\\.|\*\*|.", word):
            if token == "**":
                is_bold = not is_bold
            else:
                widths.append(_width(token[-1]) * (_BOLD if is_bold else 1))
        if used and used + sum(widths) > LINE_WIDTH:
            count, used = count + 1, 0
        for width in widths:  # a word that is wider than a line breaks anywhere
            count, used = (count + 1, width) if used + width > LINE_WIDTH else (count, used + width)
        used += _WIDTHS[" "]
    return count


def _width(letter: str) -> float:
    if letter in _WIDTHS:
        return _WIDTHS[letter]
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if _VERY_WIDE.match(letter):
        return LINE_WIDTH * 0.6
    if letter in _ORDINARY_CAPITALS:
        return _CAPITAL
    return _OTHER_LETTER if letter <= _LATIN_TO_CYRILLIC else _SYMBOL
