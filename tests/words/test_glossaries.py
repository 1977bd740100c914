"""One name for each thing, in each language."""

import re
import tomllib

import pytest

from bastion.words import CATALOGUES
from tests.words.catalogues import every_catalogue, is_a_word_list, translations
from tests.words.extract import sentences

GLOSSARIES = CATALOGUES.with_name("glossaries")
SOURCES = {"KPat", "Aisleriot", "PySolFC", "Lichess"}


def glossary(name):
    return tomllib.loads((GLOSSARIES / f"{name}.toml").read_text("utf-8"))


def rejected_in(text, english, terms):
    """Find the rejected words in a text, outside its code spans and the names of its placeholders."""
    prose = re.sub(r"\{\w+\}", "{}", re.sub("`[^`]*`", "", text))
    return [
        f"{word!r} for {term['use']!r} in: {text}"
        for term in terms.values()
        if re.search(term.get("only_in", ""), english, re.IGNORECASE)
        for word in term.get("rejected", ())
        if re.search(rf"(?<!\w){re.escape(word)}(?!\w)".replace(r"\*", r"\w*"), prose, re.IGNORECASE)
    ]


@pytest.mark.parametrize(
    ("text", "english", "is_rejected"),
    [
        ("После совета", "After a hint", True),
        ("Ваш уровень: {rating}", "Your rating: {rating}", True),
        ("Задача вашего уровня", "A puzzle at your level", False),
        ("Нажмите `совет`", "Type `hint`", False),
    ],
)
def test_a_rejected_word_is_found_in_any_form_and_only_in_its_sense(text, english, is_rejected):
    assert bool(rejected_in(text, english, glossary("ru"))) == is_rejected


@every_catalogue
def test_a_glossary_has_every_term_and_names_its_source(file):
    terms = glossary(file.stem)
    assert list(terms) == list(glossary("en"))
    for term in terms.values():
        assert term["use"] and (term["source"] == "none" or set(term["source"].split(", ")) <= SOURCES)


@every_catalogue
def test_no_translation_has_a_rejected_term(file):
    terms = glossary(file.stem)
    prose = [(entry, text) for entry, text in translations(file) if not is_a_word_list(entry)]
    assert [found for entry, text in prose for found in rejected_in(text, entry.msgid, terms)] == []


def test_no_english_sentence_has_a_rejected_term():
    terms = glossary("en")
    texts = [entry.msgid for entry in sentences().values() if not is_a_word_list(entry)]
    assert [found for text in texts for found in rejected_in(text, text, terms)] == []


@every_catalogue
def test_a_button_has_the_label_in_the_glossary(file):
    labels = {entry.msgid: text for entry, text in translations(file) if entry.msgctxt == "button"}
    buttons = {key: term["use"] for key, term in glossary("en").items() if term.get("button")}
    terms = glossary(file.stem)
    assert {key: labels[english] for key, english in buttons.items()} == {
        key: terms[key]["use"] for key in buttons
    }
