"""Moves as people really type them."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import bastion
from bastion import AmbiguousMove, InvalidMove, MoveError, Position
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.tokens import MAX_LENGTH
from bastion.engine.phrases import Objection
from bastion.words import speaking, translate
from bastion.words.moves import objection_words, vocabulary
from bot.terminal.deals import read_deals
from tests.words.typing_moves import BY_HAND, TABLE, outcome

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


# The 8♥ is buried, and column 8 is empty.
BURIED = Position.parse("5HKH7H 8HQHJH 9H6H TH JCQC KC TC9C - - QS KS -")
BOTH_OPEN = Position.parse("5HKH7H QHJH8H 9H6H TH JCQC KC TC9C - - QS KS -")


@pytest.mark.parametrize(
    ("code", "line", "texts"),
    [
        ("en", "7H>2", ["7h on the 8", "7h on 8", "the 7 on the 8", "seven on eight", "7 on 8h",
                        "7h to the 8",
                        "take 7h and put it on 8h", "Tap 7♥ to put it on 8♥", "7h, to 2", "onto 8h put 7h"]),
        ("en", "7H>3", ["7h to the third column", "7h 3rd column", "7h to the 3rd", "7h col. 3",
                        "7h to pile #3",
                        "first column to third column", "the card in column 1 to column 3", "7h on the 3",
                        "top card of column 1 to 3", "7h in column 1 to column 3", "7h to 3 from 1",
                        "1 on 3"]),
        ("en", "7H>b", ["7h to cell 2", "7h to the second cell", "7h to the right cell", "park 7h",
                        "park the 7", "7h to the first free cell", "Tap 7♥ to park it in cell b"]),
        ("en", "7H>b 8H>7", ["7h cell 2>7", "7h to cell 2, 8h to 7", "park 7h, then move 8h to 7"]),
        ("en", "KS>10", ["cell 1 to 10", "first cell to the last column", "from the cell to 10",
                         "king from the cell on the queen", "the card in cell a to 10"]),
        ("en", "7H>7", ["take 7h off kh and put it in column 7", "7h back to 7", "7h 7th"]),
        ("en", "8H>7", ["8h to the empty one"]),
        ("en", "9C>home", ["collect 9c", "send the nine home", "Last move: 9♣ from column 8, now home"]),
        ("en", "QC>7 JC>7", ["move the run from jc to an empty column"]),
        ("es", "7H>2", ["pon el 7 de copas sobre el 8", "coge el 7 de corazones y llévalo a la columna 2"]),
        ("es", "7H>3", ["7h a la 3ª columna", "7h a la tercera", "7h a la 3a", "de la 1 a la 3"]),
        ("es", "KS>10", ["rey de espadas a la 10", "de la celda a la columna 10", "celda a a la columna 10"]),
        ("es", "QC>7 JC>7", ["sota de bastos a una columna vacía"]),
        ("es", "KS>7", ["rey de picas al hueco"]),
        ("pt-BR", "7H>b", ["7h na casa b", "7 de copas pra casa livre"]),
        ("pt-BR", "7H>3", ["coloca o 7 de copas na pilha 3", "7h na 3a coluna", "7h 3ª",
                           "mova a coluna 1 para a coluna 3"]),
        ("pt-BR", "9C>home", ["9p para casa", "sobe o 9 de paus"]),
        ("de", "7H>2", ["Herz 7 auf 8", "Herz 7 auf Herz 8 ablegen", "leg die Herz 7 an die Herz 8 an"]),
        ("de", "7H>3", ["verschiebe Herz 7 in die 3. Spalte", "1. Spalte in die 3. Spalte"]),
        ("de", "7H>b", ["Herz 7 parken"]),
        ("de", "9C>home", ["lege Kreuz 9 ab", "Kreuz 9 ablegen"]),
        ("fr", "7H>3", ["7 de cœur 3e colonne", "7♥ dans la troisième colonne"]),
        ("fr", "7H>b", ["7 de cœur en réserve"]),
        ("fr", "9C>home", ["monte le 9 de trèfle"]),
        ("ru", "7H>3", ["7ч в 3 столбец", "7ч в 3-й столбец", "в третью колонку семёрку червей"]),
        ("ru", "KS>10", ["пикового короля на даму", "из ячейки а короля пик на даму пик"]),
        ("ru", "7H>b", ["убери 7ч в ячейку"]),
    ],
)  # fmt: skip
def test_verbs_nouns_ordinals_and_short_forms(code, line, texts):
    assert {text: outcome(code, text) for text in texts} == dict.fromkeys(texts, line)


@pytest.mark.parametrize(
    ("code", "text", "position", "why", "offers"),
    [
        ("en", "7h on the 8", BOTH_OPEN, "WHICH_MOVE", ["7♥ on 8♥", "7♥ to column 8"]),
        ("de", "Herz 7 auf 8", BURIED, "CARD_OR_COLUMN", ["7♥ to column 8"]),
        ("en", "ks on qs, 7h on the 8", BURIED, "CARD_OR_COLUMN", ["K♠ on Q♠, 7♥ to column 8"]),
        ("en", "the 5 to a cell", TABLE, "CARD_OR_COLUMN", ["column 5 to a free cell"]),
        ("en", "queen to a cell", TABLE, "WHICH_MOVE", ["Q♣ to a free cell", "Q♠ to a free cell"]),
        ("es", "7h al hueco", TABLE, "WHICH_MOVE", ["7♥ to a free cell", "7♥ to an empty column"]),
        ("de", "9k in Zelle b", TABLE, "WHICH_CARD", ["9♣ to cell b"]),
        ("es", "R♣ a 7", TABLE, "WHICH_CARD", ["Q♣ to column 7", "K♣ to column 7"]),
        ("es", "7h a 8h", TABLE, "WHICH_A", ["7♥ on 8♥"]),
        ("en", "- 7h - 8h", TABLE, "ONE_MOVE_OR_TWO", ["7h on 8h"]),
        ("en", "5", TABLE, "NO_TARGET_FROM_COLUMN", ["Q♣ on K♣", "Q♣ to cell b", "Q♣ to column 7"]),
        ("en", "park 7h and kc", TABLE, "NO_TARGET", ["K♣ on Q♣", "K♣ to cell b", "K♣ to column 7"]),
        ("en", "7h to cell 3", TABLE, "NO_SUCH_CELL_NUMBER", ["7♥ on 8♥"]),
        ("en", "move the run in column 5 to 7", TABLE, "NO_SOURCE", ["7♥ on 8♥"]),
        ("en", "kc and 7h to b", TABLE, "NO_TARGET", ["K♣ on Q♣", "K♣ to cell b", "K♣ to column 7"]),
        ("en", "8h on that one", TABLE, "UNREADABLE", ["7♥ on 8♥"]),
        ("en", "take 7h back", TABLE, "UNREADABLE", ["7♥ on 8♥"]),
        ("es", "7h primera", TABLE, "UNREADABLE", ["7♥ on 8♥"]),
        ("en", "7h to 3 to 2", TABLE, "NOT_THERE", []),
    ],
)
def test_what_could_mean_two_things_is_not_played(code, text, position, why, offers):
    assert outcome(code, text, position) == (Objection[why], offers)


def test_a_reading_that_cannot_be_played_is_named_as_such():
    with pytest.raises(AmbiguousMove) as question:
        play_text(History.begin(TABLE, BY_HAND), "7h 8h", BY_HAND)
    assert str(question.value) == (
        "Is 7♥ 8♥ one move or two? If you meant `7h on 8h`, send that. Not possible here: `7h, 8h`."
    )


@pytest.mark.parametrize("text", ["33", "7h>12", "1.", "- ", "7h from", "reversed", "7h to a to", "7 червей"])
def test_what_is_not_a_move_is_refused(text):
    with pytest.raises(InvalidMove):
        read(text)


def test_a_text_past_the_limit_is_refused_and_the_limit_is_named():
    with pytest.raises(InvalidMove, match=f"over {MAX_LENGTH:,} characters"):
        read("7" * (MAX_LENGTH + 1))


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
            for offer in error.offers:
                assert play_text(A_FREE_CELL, offer.words(translate), AIDS, vocabulary()).turns > 1, text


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
