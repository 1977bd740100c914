"""Discord's limits on text. Each text is fitted last, as it is sent, so nothing can lengthen it again."""

import re

CONTENT, TITLE, DESCRIPTION, ALT_TEXT = 2000, 256, 4096, 1024
_HALF_A_TAG = re.compile(r"(<[@#/t][^\s>]*|\\+)$")


def length(text: str) -> int:
    """Count UTF-16 units, of which an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fit(text: str, most: int) -> str:
    """Shorten text that is too long, and end it with an ellipsis."""
    if 2 * len(text) <= most or length(text) <= most:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return _HALF_A_TAG.sub("", kept) + "…"
