"""Each button and fragment has a note for translators, labels differ, and counts have plural forms."""

import re
from itertools import combinations

from tests.words.catalogues import every_catalogue, is_a_word_list, translations
from tests.words.extract import NO_CONTEXT, blank, note_on, notes, sentences, updated

_COUNTED = (
    "cards|characters|days|deals|exports|games|hints|hours|lives|members|minutes|misses|moves|players|points|"
    "puzzles|races|racers|seconds|shares|tries|wins"
)
# A card or a player can be the subject of "moves" or "wins".
_A_COUNT = re.compile(
    rf"\{{count\}}|\{{(?!card\}}|player\}}|move\}}|name\}})\w+\}}\** (?:new |more )?(?:{_COUNTED})\b"
)


def is_a_fragment(entry):
    """Whether it has a context, or is no sentence and is either short or has a gap to fill."""
    if entry.msgctxt:
        return not is_a_word_list(entry)
    if re.search(r"[.!?…]\W*$", entry.msgid) or entry.msgid.startswith(("/", "- ", "`")):
        return False
    return "{" in entry.msgid or len(entry.msgid.split()) <= 4


def test_every_button_and_fragment_has_a_note():
    """Add the missing ones to catalogues/notes.toml."""
    assert [key for key, entry in sentences().items() if is_a_fragment(entry) and not note_on(*key)] == []


def test_no_note_is_on_words_that_have_gone():
    tables = {context: table for context, table in notes().items() if context != "same_action"}
    keys = [
        (None if context == NO_CONTEXT else context, each) for context in tables for each in tables[context]
    ]
    keys += [("button", label) for labels in notes()["same_action"] for label in labels]
    assert [key for key in keys if key not in sentences()] == []


def test_a_notes_example_shows_the_words_with_their_gaps_filled():
    for key, entry in sentences().items():
        if note := note_on(*key):
            meaning, example = note
            forms = [re.split(r"\{\w+\}", form) for form in (entry.msgid, entry.msgid_plural) if form]
            assert meaning and "{" not in example, key
            assert any(re.search(".+".join(map(re.escape, parts)), example) for parts in forms), key


def test_a_note_reaches_the_catalogue():
    entry = updated(blank("it")).find("Undo", msgctxt="button")
    assert "#. Takes back the last move.\n#. Example: Undo | Redo" in str(entry)


@every_catalogue
def test_buttons_that_do_different_things_have_different_labels(file):
    labels = {entry.msgid: text.casefold() for entry, text in translations(file) if entry.msgctxt == "button"}
    alike = [set(group) for group in notes()["same_action"]]
    assert [
        (one, other, labels[one])
        for one, other in combinations(labels, 2)
        if labels[one] == labels[other] and not any({one, other} <= group for group in alike)
    ] == []


def test_a_number_before_its_noun_goes_through_plural_forms():
    """A number with no noun, as in "win in {par}", cannot be told from a name, and is not found."""
    singular = [
        entry for entry in sentences().values() if not entry.msgid_plural and not is_a_word_list(entry)
    ]
    assert [entry.msgid for entry in singular if _A_COUNT.search(entry.msgid)] == []
