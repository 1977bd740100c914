"""Moves as people really type them."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import bastion
from bastion import AmbiguousMove, InvalidMove, MoveError
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.tokens import MAX_LENGTH
from bastion.engine.phrases import Objection
from bastion.words import speaking
from bastion.words.moves import objection_words, vocabulary
from bot.terminal.deals import read_deals

AIDS = Aids()
DEAL_2 = History.begin(bastion.deal(2), AIDS)
A_FREE_CELL = play_text(DEAL_2, "th>9", AIDS)


def played(text, game=A_FREE_CELL):
    try:
        steps = play_text(game, text, AIDS, vocabulary()).steps()[len(game.steps()) :]
    except MoveError as error:
        return error.code
    return " ".join(str(move) for step in steps for move in step.moves if not move.goes_home)


def read(text):
    return [(str(request.source), str(request.target)) for request in read_requests(text, vocabulary())]


# fmt: off
ENGLISH = {
    "7H>2": [
        "h7", "7 h", "♥7", "hearts 7", "move 7h to 2", "7h on top of 8h", "32", "7h。", "„7h“",
        "7\ufe0f\u20e3h",
        "\u202a7h\u202c", "**7h**", "||7H>2||", "(7h)", "7h!", "🂷", "7💙", "٧h", "7h ⟶ 2", "7h to column two",
        "please put the 7 of hearts from 3 on the 8 of hearts", "from 3 to 2", "> 7h",
        "Hint: **7♥ onto 8♥ in column 2**", "/move moves:7h", "tap 7h",
        "7\u00a0of\u00a0hearts",
    ],
    "7H>a": ["7h to a free cell", "7h to free cell a", "3a", "7h to an empty cell", "7h in the freecell"],
    "7H>2 7D>6": [
        "1. 7h>2 2. 7d>6", "1) 7h 2) 7d", "9. 7h to 2\n10. 7d\n", "- 7h>2 - 7d>6", "- 7h\n- 7d - 6", "7h、7d",
        "• 7h • 7d", "* 7h\n* 7d", "32 86", "7h>2 - 7d>6", '["7H>2", "7D>6"]', "7h & 7d",
    ],
}
OWN_WORDS = {
    "es": {
        "7H>2": ["siete de corazones", "Siete de corazones a la columna dos", "7h a 2", "3 a 2",
                 "mueve el 7 de corazones al 8 de corazones", "7 de corazon sobre 8♥"],
        "7H>a": ["7h a", "7h a a", "7♥ a la celda a", "7♥ a una celda libre", "7♥ a celda"],
        "7H>2 7D>6": ["7h a 2 y 7d a 6", "7h a 2, 7d a 6"],
    },
    "pt-BR": {
        "7H>2": ["sete de copas", "mova o sete de copas para a coluna 2", "7 de copas em cima do 8 de copas"],
        "7H>a": ["7♥ para a célula a", "7♥ para a celula livre", "7♥ para a"],
        "7H>2 7D>6": ["7h para 2 e 7o para 6", "sete de copas e sete de ouros"],
    },
    "de": {
        "7H>2": ["Herz Sieben", "Herz-7 auf Herz-8", "Herzsieben",
                 "leg die Herz 7 in Spalte zwei", "von 3 nach 2"],
        "7H>a": ["Herz 7 in eine freie Zelle", "Herz 7 in Zelle a"],
        "7H>2 7D>6": ["Herz Sieben und Karo Sieben", "Herz 7 Karo 7"],
    },
    "fr": {
        "7H>2": ["sept de cœur", "le sept de coeur sur le huit de cœur", "7♥ à 2", "du 3 au 2"],
        "7H>a": ["7♥ dans une cellule libre", "7♥ à la cellule a"],
        "7H>2 7D>6": ["7 de cœur puis 7 de carreau"],
    },
    "ru": {
        "7H>2": ["7 червей", "7ч", "семёрку червей на восьмерку червей", "червовая семерка", "из 3 в 2"],
        "7H>a": ["7♥ в свободную ячейку", "7♥ в ячейку а", "7♥ в а", "7♥ в a"],
        "7H>2 7D>6": ["7ч, 7б", "семь червей, затем семь бубен"],
    },
}
# fmt: on


def test_clear_english_is_read_in_every_language(language):
    for line, texts in ENGLISH.items():
        assert {text: played(text) for text in texts} == dict.fromkeys(texts, line)


@pytest.mark.parametrize("code", OWN_WORDS)
def test_each_language_has_its_own_words(code):
    with speaking(code):
        for line, texts in OWN_WORDS[code].items():
            assert {text: played(text) for text in texts} == dict.fromkeys(texts, line)


@pytest.mark.parametrize(
    ("code", "text", "card"),
    [
        ("es", "as de corazones", "AH"), ("es", "as", "AS"), ("es", "7c", "7C"), ("es", "7t", "7C"),
        ("fr", "R♥", "KH"), ("fr", "reine de pique", "QS"),
        ("fr", "7c", "7C"), ("fr", "vp", "JS"), ("fr", "as ♦", "AD"), ("pt-BR", "ás de paus", "AC"),
        ("de", "kd", "KD"), ("de", "Pik Ass", "AS"), ("de", "D♥", "QH"), ("de", "Kreuz Konig", "KC"),
        ("ru", "Т♥", "AH"), ("ru", "T♥", "TH"), ("ru", "К♠", "KS"), ("ru", "пиковую даму", "QS"),
    ],
)  # fmt: skip
def test_english_notation_keeps_its_meaning_beside_a_languages_initials(code, text, card):
    with speaking(code):
        assert read(text) == [(card, "None")]


@pytest.mark.parametrize(
    ("code", "text", "choices"),
    [
        ("de", "7k", ["7k", "7♣", "7♦"]),
        ("es", "R♥", ["r♥", "Q♥", "K♥"]),
        ("fr", "dc", ["dc", "Q♣", "Q♦", "Q♥"]),
        ("es", "c7", ["c7", "7♣", "7♥"]),
        ("es", "9c a 10c", ["a", "9♣ a la celda a", "9♣ sobre 10♣"]),
        ("es", "7h a 8h", ["a", "7♥ a la celda a", "7♥ sobre 8♥"]),
        ("en", "- 7h - 8h", ["7h on 8h", "7h, 8h"]),
    ],
)
def test_what_could_mean_two_things_names_them(code, text, choices):
    with speaking(code), pytest.raises(AmbiguousMove) as question:
        read(text)
    with speaking(code):
        assert re.findall("`(.*?)`", objection_words(question.value)) == choices


@pytest.mark.parametrize("text", ["33", "7h>12", "1.", "- ", "7h from", "reversed", "7h to a to", "7 червей"])
def test_what_is_not_a_move_is_refused(text):
    with pytest.raises(InvalidMove):
        read(text)


def test_all_that_the_release_read_means_the_same(language):
    lines = (Path(__file__).parents[1] / "reference" / "released-notation.jsonl").read_text("utf-8")
    for text, expected in map(json.loads, lines.splitlines()):
        try:
            requests = read_requests(text, vocabulary())
        except AmbiguousMove as question:
            assert question.code is Objection.WHICH_A and vocabulary().has_the_word_a
        else:
            assert [
                [str(each.source), str(each.target), bool(each.in_order)] for each in requests
            ] == expected


def test_any_text_up_to_the_limit_is_played_or_refused_and_echoed_only_as_code(language):
    random = Random(language)
    tables = (ENGLISH, OWN_WORDS.get(language, {}))
    pieces = [piece for table in tables for texts in table.values() for piece in " ".join(texts).split()]
    pieces += ["`", "@everyone", "<@1>", "http://x.y", "{card}", "\0", "\ud800", "ﷺ", "…", "in order", "\n"]
    texts = [
        (piece * MAX_LENGTH)[:MAX_LENGTH] for piece in ("a ", "-", "=", "1.", "7h,", "ﷺ", "дам", " ", "\n")
    ]
    texts += [
        random.choice(["", " "]).join(random.choices(pieces, k=random.randint(1, 8))) for _ in range(600)
    ]
    texts += ["".join(chr(random.randrange(0x2FFFF)) for _ in range(3)) for _ in range(200)]
    for text in texts:
        try:
            play_text(A_FREE_CELL, text, AIDS, vocabulary())
        except MoveError as error:
            words = objection_words(error)
            assert len(words.encode()) < 600
            assert not re.search("[`@<{/]", re.sub("`[^`\n]+`", "", words))


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("ms2", [2]),
        ("MS 2", [2]),
        ("11.982", [11982]),
        ("11\u202f982", [11982]),
        ("#３", [3]),
        ("1..2", [1, 2]),
    ],
)
def test_deal_numbers_are_read_as_they_are_written(text, deals):
    assert list(read_deals(text)) == deals
