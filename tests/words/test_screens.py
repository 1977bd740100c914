"""Every screen in a made-up language, which has no Latin letters and is as long as the longest real one."""

import re
import shutil
from string import ascii_letters

import pytest
from discord import Locale

from bastion import words
from bastion.words import language_for, languages
from bastion.words.moves import TYPED
from cogs.kit.translator import CommandTranslator
from tests.words.catalogues import FILES, translations
from tests.words.extract import blank, updated
from tests.words.tour import set_locale, take_tour

MADE_UP = "bg"  # any of Discord's locales that has no catalogue
_TO_CYRILLIC = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ")
_KEPT = re.compile(r"(\{[^}]*\}|`[^`]*`|(?<![\w}/])/[a-z]+)")
# What is the same in every language: code, commands, markup, addresses, names, cards and time zones.
_NO_WORDS = re.compile(
    r"```.*?```|`[^`]*`|/[a-z]+|<[^>]+>|@everyone|https?:\S+|UTC|Bastion|\b[2-9TJQKA][CDHS]\b"
    r"|^[A-Z]\w+/[A-Z][\w ]+(?= · )",
    re.S,
)


def made_up(english, length):
    parts = _KEPT.split(english)
    text = "".join(part if at % 2 else part.translate(_TO_CYRILLIC) for at, part in enumerate(parts))
    return text + "ъ" * (length - len(text))


@pytest.fixture
def in_a_made_up_language(tmp_path, monkeypatch):
    catalogue, longest = updated(blank(MADE_UP)), {}
    for entry, text in (each for file in FILES for each in translations(file)):
        key = entry.msgctxt, entry.msgid
        longest[key] = max(longest.get(key, 0), len(text))
    for entry in catalogue:
        length = longest.get((entry.msgctxt, entry.msgid), 0)
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys((0, 1), made_up(entry.msgid_plural, length))
        elif entry.msgctxt != TYPED:
            entry.msgstr = made_up(entry.msgid, length)
    folder = shutil.copytree(words.CATALOGUES, tmp_path / "catalogues")
    catalogue.save(str(folder / f"{MADE_UP}.po"))
    monkeypatch.setattr(words, "CATALOGUES", folder)
    set_locale(monkeypatch, MADE_UP)
    _forget_the_languages()
    yield
    _forget_the_languages()


def _forget_the_languages():
    for remembered in (words._codes, words.languages, words.catalogue):
        remembered.cache_clear()


@pytest.mark.slow
async def test_no_screen_shows_english_or_passes_discords_limits(in_a_made_up_language, world):
    """SimCord refuses a message, label, menu entry or alt text that is too long, which fails the tour."""
    world.env.backend.edit_guild(world.channel.guild.id, {"preferred_locale": MADE_UP})
    texts = {text for sight in await take_tour(world) for text in sight.texts}
    names = {word for name in languages().values() for word in re.findall(r"\w+", name)}
    names.add(world.bot.application.owner.name)  # whom to tell of a problem
    stray = {
        word: text
        for text in texts
        for word in re.findall(r"\w*[A-Za-z]{2}\w*", _NO_WORDS.sub(" ", text))
        if word not in names
    }
    assert stray == {}


async def test_every_description_in_the_picker_is_translated_and_fits(world):
    tree, translator = world.bot.tree, CommandTranslator()
    locales = {locale.value for locale in Locale if language_for(locale) != words.ENGLISH}
    for command in tree.get_commands():
        sent = await command.get_translated_payload(tree, translator)
        for part in (sent, *sent["options"]):
            descriptions = part.get("description_localizations", {})
            assert set(descriptions) == locales, part["description"]
            choices = [each.get("name_localizations", {}) for each in part.get("choices", ())]
            assert [
                text for each in (descriptions, *choices) for text in each.values() if len(text) > 100
            ] == []
