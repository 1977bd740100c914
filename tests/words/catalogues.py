"""The catalogues, and the translations in them."""

import re
from functools import cache

import polib
import pytest

from bastion.words import CATALOGUES

FILES = sorted(CATALOGUES.glob("*.po"))


every_catalogue = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


@cache
def catalogue_in(file):
    return polib.pofile(file)


def translations(file):
    """Each entry with each of its translated forms."""
    entries = catalogue_in(file).translated_entries()
    return [(entry, text) for entry in entries for text in entry.msgstr_plural.values() or [entry.msgstr]]


def is_a_word_list(entry):
    return bool(re.search("type|ignored", entry.msgctxt or ""))
