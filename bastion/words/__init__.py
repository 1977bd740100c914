"""Every sentence that a player reads passes through here, whole, on its way into their language."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    """The language of whoever is being answered."""
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def _(sentence: str, /, **values: object) -> str:
    return _catalogue(_language.get()).gettext(sentence).format_map(values)


def in_context(context: str, sentence: str, /, **values: object) -> str:
    """For a short phrase whose English has more than one meaning."""
    return _catalogue(_language.get()).pgettext(context, sentence).format_map(values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The sentences name the number as {count}."""
    return _catalogue(_language.get()).ngettext(one, many, count).format(count=number(count), **values)


def later(sentence: str) -> str:
    """Marks a sentence for the catalogue where its reader is not known yet. Pass it to `_` when they are."""
    return sentence


def number(amount: int) -> str:
    return f"{amount:,}"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("bastion", CATALOGUES, [language], fallback=True)
