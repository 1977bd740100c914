"""Every sentence that a player reads passes through here, whole, on its way into their language."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

import polib

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")

_language = ContextVar("language", default=ENGLISH)


def language() -> str:
    """Return the language of whoever is being answered."""
    return _language.get()


@cache
def languages() -> dict[str, str]:
    """Return each language's code, such as pt-BR, and its own name for itself."""
    names = {}
    for code in _codes():
        with speaking(code):
            names[code] = in_context("this language's own name", "English")
    return names


def language_for(locale: object) -> str:
    """Return the nearest language to one of Discord's locales: es-419 gets Spanish, and ja gets English."""
    wanted = str(locale)
    return next((code for code in (wanted, wanted.partition("-")[0]) if code in _codes()), ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def _(sentence: str, /, **values: object) -> str:
    return catalogue(_language.get()).gettext(sentence).format_map(values)


def translate(sentence: str) -> str:
    """Return a sentence with its placeholders still to fill."""
    return catalogue(_language.get()).gettext(str(sentence))


def in_context(context: str, sentence: str, /, **values: object) -> str:
    """Translate a short phrase whose English has more than one meaning."""
    return catalogue(_language.get()).pgettext(context, sentence).format_map(values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Translate a sentence by its count, which it names as {count}."""
    return catalogue(_language.get()).ngettext(one, many, count).format(count=number(count), **values)


def later(sentence: str) -> str:
    """Mark a sentence for the catalogue where its reader is not known yet. Pass it to `_` when they are."""
    return sentence


def number(amount: int) -> str:
    written = f"{amount:,}"
    return written.replace(",", in_context("between thousands", ",")) if "," in written else written


def decimal(amount: float, places: int = 1) -> str:
    marks = {",": in_context("between thousands", ","), ".": in_context("decimal point", ".")}
    return f"{amount:,.{places}f}".translate(str.maketrans(marks))


def percent(share: float) -> str:
    """Write a share between 0 and 1 as a percentage."""
    return _("{number}%", number=round(100 * share))


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    file = CATALOGUES / f"{language.replace('-', '_')}.po"
    if language == ENGLISH or language not in _codes():
        return gettext.NullTranslations()
    # Compiled here, so that a language is one file with nothing to build or to fall out of step.
    return gettext.GNUTranslations(BytesIO(polib.pofile(file).to_binary()))


@cache
def _codes() -> list[str]:
    return [ENGLISH, *sorted(file.stem.replace("_", "-") for file in CATALOGUES.glob("*.po"))]
