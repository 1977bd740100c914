"""Discord's own ways to show a person, a time and a place in a ranking."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import lru_cache

from bastion.words import _
from cogs.kit.message_limits import CONTENT, length
from cogs.kit.screen import legible

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MARKDOWN = re.compile(r"[\\*_~|`<>#\[\]()]|^-")
# What begins a mention, a link, an emoji or a command. An invisible space after it makes it plain text.
_TRIGGERS = re.compile(r"[@/:<]|\.(?=\w)")
_JOINER = "\u200d"  # the one invisible mark that names need, for emoji and some scripts
_BLANKS = f"{_JOINER} \u034f\u115f\u1160\u2800\u3164\ufe0e\ufe0f\uffa0"  # printable, but they show nothing
NAME_LENGTHS = (40, 28, 20, 12)  # in UTF-16 units once escaped: the usual limit, then those for a crowd


def mention(user_id: int) -> str:
    """The reader's client fills in the name, if it knows it. Nothing that the bot sends may ping a user."""
    return f"<@{user_id}>"


@lru_cache(maxsize=1024)  # a crowded post tries the same names in many layouts
def name_of(user_id: int, name: str | None, longest: int = NAME_LENGTHS[0]) -> str:
    """Write a name as plain text, whatever it holds. A mention stands in for one that is not known yet."""
    text = " ".join("".join(each for each in name or "" if each.isprintable() or each == _JOINER).split())
    if not text.strip(_BLANKS):
        return mention(user_id)
    while length(legible(escaped := _escaped(text))) > longest:
        text = text.removesuffix("…")[:-1] + "…"
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)
    return f"\u2068{escaped}\u2069" if is_right_to_left else escaped  # or it would turn the score round


def names(people: Sequence[tuple[int, str | None]], most: int, longest: int = NAME_LENGTHS[0]) -> str:
    listed = ", ".join(name_of(*person, longest) for person in people[:most])
    return _("{names} and others", names=listed) if len(people) > most else listed


def first_that_fits(texts: Iterable[str]) -> str:
    """Choose among ever shorter ways to say something, since any is better than a message that is cut."""
    for text in texts:
        if length(legible(text)) <= CONTENT:
            break
    return text


def moment(when: datetime | int, style: str) -> str:
    """Return a time that each reader sees in their own zone."""
    return f"<t:{int(when.timestamp()) if isinstance(when, datetime) else when}:{style}>"


def place_mark(place: int) -> str:
    # The backslash keeps Discord from renumbering ties as a list.
    return _MEDALS.get(place, f"{place}\\.")


def _escaped(text: str) -> str:
    return _TRIGGERS.sub("\\g<0>\u200b", _MARKDOWN.sub(r"\\\g<0>", text))


def role_mention(role_id: int | None, server_id: int) -> str:
    if role_id is None:
        return ""
    return "@everyone" if role_id == server_id else f"<@&{role_id}>"
