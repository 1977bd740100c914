"""What keeps the catalogues right. `make words` adds new sentences to them and drops old ones."""

import ast
import re
from functools import cache
from io import BytesIO
from string import Formatter

from fontTools.ttLib import TTFont

from bastion import Position, Variant, deal
from bastion.engine.cards import DECK
from bastion.words import language_for, languages, plural, speaking
from renderer import describe, draw_board
from renderer.rules_picture import draw_rules
from renderer.stencils import font_for
from tests.words.catalogues import catalogue_in, every_catalogue, translations
from tests.words.extract import file_of, marked_calls, plural_forms, sentences


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def markup(text):
    """What a translation must carry over: commands, Discord's markdown and lines."""
    commands = set(re.findall(r"(?<![\w}/])/[a-z]+", text))
    return commands, text.count("`") % 2, text.count("**"), text.count("||"), text.count("\n")


def test_no_sentence_is_put_together_where_it_cannot_be_extracted():
    built = (ast.JoinedStr, ast.BinOp, ast.IfExp, ast.BoolOp)
    assert [
        f"{file}:{call.lineno}"
        for file, call, words in marked_calls()
        if any(isinstance(node, built) for node in words.values())
        or (call.func.id != "_" and not all(isinstance(node, ast.Constant) for node in words.values()))
    ] == []


def test_every_placeholder_is_given_a_value():
    for file, call, words in marked_calls():
        given = {keyword.arg for keyword in call.keywords} | (
            {"count"} if call.func.id == "plural" else set()
        )
        if call.func.id != "later" and None not in given:
            texts = [node.value for node in words.values() if isinstance(node, ast.Constant)]
            assert {name for text in texts for name, _ in placeholders(text)} <= given, (
                f"{file}:{call.lineno}"
            )


@every_catalogue
def test_every_sentence_is_translated(file):
    """After `make words`, fill in the blanks. A fuzzy entry counts as blank."""
    translated = {
        (entry.msgctxt, entry.msgid, entry.msgid_plural)
        for entry in catalogue_in(file).translated_entries()
        if len(entry.msgstr_plural) in (0, plural_forms(catalogue_in(file)))
    }
    assert [key for key, entry in sentences().items() if (*key, entry.msgid_plural) not in translated] == []


@every_catalogue
def test_no_translation_is_of_a_sentence_that_has_gone(file):
    """`make words` drops them."""
    entries = catalogue_in(file)
    assert [each.msgid for each in entries if (each.msgctxt, each.msgid) not in sentences()] == []


@every_catalogue
def test_a_translation_keeps_the_placeholders_and_markup(file):
    for entry, text in translations(file):
        english = entry.msgid_plural or entry.msgid
        # Where a form stands for one number alone, it need not name it.
        optional = {("count", "")} if entry.msgid_plural and plural_forms(catalogue_in(file)) == 2 else set()
        assert placeholders(english) - optional <= placeholders(text), text
        assert placeholders(text) <= placeholders(english) | optional, text
        assert markup(text) == markup(english), text
        if entry.msgid.startswith(("Jan", "Mon")) and entry.msgid.count(",") in (6, 11):
            assert text.count(",") == entry.msgid.count(","), text


@every_catalogue
def test_the_font_has_every_letter_that_is_drawn(file):
    drawn = ("renderer/", file_of(Variant))
    for entry, text in translations(file):
        places = [place for place, _ in sentences().get((entry.msgctxt, entry.msgid), entry).occurrences]
        if any(place.startswith(drawn) and place != file_of(describe) for place in places):
            for written in (text, text.upper()):
                assert set(map(ord, written)) <= letters_of(font_for(written, 40).font_bytes), written


@cache
def letters_of(font):
    return set(TTFont(BytesIO(font)).getBestCmap())


def test_alt_text_fits_whatever_the_position(language):
    cards = sorted(DECK, key=lambda card: card.rank == 1)
    for game in Variant:
        cells = (None,) * game.rules.cells
        crowded = Position((tuple(cards[:48]), *[()] * 9), cells, (1, 1, 1, 1), game)
        assert max(len(describe(position)) for position in (crowded, deal(1, game))) <= 1024


def test_pictures_follow_the_language_and_come_back():
    won = Position.parse("- " * 12)
    drawn = []
    for code in ("en", "ru", "en"):
        with speaking(code):
            drawn.append((draw_board(deal(1)), draw_board(won), draw_rules()))
    assert drawn[0] == drawn[2]
    assert all(english != russian for english, russian in zip(drawn[0], drawn[1], strict=True))


def test_each_of_discords_locales_gets_the_nearest_language():
    locales = ["en-GB", "es-ES", "es-419", "pt-BR", "de", "fr", "ru", "uk", "zh-CN", "../de", ""]
    assert list(map(language_for, locales)) == ["en", "es", "es", "pt-BR", "de", "fr", "ru", *["en"] * 4]
    assert languages()["ru"] == "Русский"


def test_russian_has_three_plurals():
    with speaking("ru"):
        said = [plural("{count} move", "{count} moves", count) for count in (1, 3, 11, 21, 25)]
    assert said == ["1 ход", "3 хода", "11 ходов", "21 ход", "25 ходов"]
