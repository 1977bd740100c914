"""`make words`: bring each catalogue up to date with the sentences in the code.

With a language's code, as in `python -m tests.words.extract it`, it starts that language's catalogue too.
"""

import ast
import inspect
import re
import sys
import tomllib
from functools import cache
from pathlib import Path

import polib
from babel.messages.plurals import get_plural

from bastion.engine.notation.terms import Term
from bastion.engine.phrases import Advice, Notation, Objection, Spoken
from bastion.engine.rules import Variant
from bastion.words import CATALOGUES
from bastion.words.moves import TYPED

ROOT = Path(__file__).parents[2]
PACKAGES = ("activity", "bastion", "bot", "cogs", "renderer")
# What each marker's leading arguments are.
MARKERS = {
    "_": ("english",),
    "later": ("english",),
    "plural": ("english", "many"),
    "in_context": ("context", "english"),
}

NO_CONTEXT = "no context"

_TYPED_NOTE = "Every way to type this in a move, with commas between. End a word with * to allow any ending."
_TERM_NOTES = {
    Term.ORDINAL_ENDING: "What follows a digit to make it an ordinal, as in 3rd.",
    Term.SPACE: "An empty place that could be a cell or a column.",
    Term.ON: "Words after which a number may be a card's rank.",
    Term.THE: "Only the articles that go with a card's rank, as in `the 8`.",
    Term.IT: "Words that refer back to the card, as in `take 7h and put it on 8h`.",
    Term.MOVE: "Verbs that do not say where the card goes.",
    Term.PARK: "Verbs that mean putting a card in a cell.",
    Term.COLLECT: "Verbs that mean sending a card home.",
    Term.IGNORED: "Words that add nothing to a move.",
}


@cache
def notes():
    return tomllib.loads(CATALOGUES.joinpath("notes.toml").read_text("utf-8"))


def note_on(context, english):
    """A button's or a fragment's meaning and example, or None."""
    return notes().get(context or NO_CONTEXT, {}).get(english)


def file_of(thing):
    return Path(inspect.getfile(thing)).relative_to(ROOT).as_posix()


def source_files():
    return [file for package in PACKAGES for file in sorted((ROOT / package).rglob("*.py"))]


@cache
def marked_calls():
    """Each call of a marker: its file, the call, and the arguments that hold words, by what they are."""
    return [
        (file.relative_to(ROOT).as_posix(), call, dict(zip(MARKERS[call.func.id], call.args, strict=False)))
        for file in source_files()
        for call in _marked_calls_in(file)
    ]


def _marked_calls_in(file):
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    imports = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.module == "bastion.words"]
    markers = {name.name for node in imports for name in node.names if name.name in MARKERS}
    if file == CATALOGUES.with_name("__init__.py"):
        markers = set(MARKERS)
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in markers]
    return sorted(calls, key=lambda call: (call.lineno, call.col_offset))


@cache
def sentences():
    """Each sentence, by its context and English, as an entry with nothing translated."""
    found = {}

    def add(english, many="", *, context=None, file, note=""):
        entry = found.setdefault((context, str(english)), polib.POEntry(msgid=str(english), msgctxt=context))
        entry.msgid_plural = many or entry.msgid_plural
        if written := note_on(context, str(english)):
            note = "{}\nExample: {}".format(*written)
        entry.comment = note or entry.comment
        entry.flags = ["python-brace-format"] if "{" in english + many else []
        entry.occurrences = sorted({*entry.occurrences, (file, "")})

    for phrase in (*Spoken, *Notation, *Objection, *Advice):
        add(phrase, file=file_of(type(phrase)))
    for game in Variant:
        add(game.rules.name, file=file_of(Variant))
    for term in Term:
        add(
            term, context=TYPED, file=file_of(Term), note=f"{_TERM_NOTES.get(term, '')} {_TYPED_NOTE}".strip()
        )
    for file, _, words in marked_calls():
        if all(isinstance(node, ast.Constant) for node in words.values()):
            add(**{part: node.value for part, node in words.items()}, file=file)
    return found


def updated(catalogue):
    """In the order of the code, without the sentences that have left it, and with new ones left blank."""
    fresh = polib.POFile(wrapwidth=110)
    fresh.header, fresh.metadata = catalogue.header, catalogue.metadata
    known = {(entry.msgctxt, entry.msgid): entry for entry in catalogue}
    forms = plural_forms(catalogue)
    for key, sentence in sentences().items():
        entry = polib.POEntry(**vars(sentence))
        if entry.msgid_plural:
            entry.msgstr_plural = dict.fromkeys(range(forms), "")
        if (old := known.get(key)) and old.msgid_plural == entry.msgid_plural:
            entry.msgstr, entry.msgstr_plural, entry.tcomment = old.msgstr, old.msgstr_plural, old.tcomment
            entry.flags = ["fuzzy"] * old.fuzzy + entry.flags
        fresh.append(entry)
    return fresh


def plural_forms(catalogue):
    return int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])


def blank(code):
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Project-Id-Version": "bastion-solitaire",
        "Language": code.replace("-", "_"),
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": get_plural(code.replace("-", "_")).plural_forms,
    }
    return catalogue


def main(*new_codes):
    catalogues = {CATALOGUES / f"{code.replace('-', '_')}.po": blank(code) for code in new_codes}
    catalogues |= {file: polib.pofile(file) for file in sorted(CATALOGUES.glob("*.po"))}
    for file, catalogue in catalogues.items():
        catalogue = updated(catalogue)
        catalogue.save(str(file), newline="\n")
        print(
            f"{file.relative_to(ROOT)}: {len(catalogue) - len(catalogue.translated_entries())} to translate"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
