import re

from hypothesis import given, settings

import bastion
from bastion import Place, Position
from bastion.engine.cards import DECK
from renderer import Marks, describe, text_board
from tests.renderer.boards import ENDGAME, OPEN, WON, card, marked_positions, move

seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def in_view(position):
    return [c for c in DECK if c.rank >= position.foundations[c.suit]]


def test_alt_text_reads_as_sentences():
    assert describe(ENDGAME).startswith(
        "Bastion solitaire. Home up to King of clubs, King of diamonds, 10 of hearts, Jack of spades. "
        "Cell a: empty. Cell b: empty. Columns start with their top card. "
        "Column 1: King of hearts, Jack of hearts. Column 2: Queen of hearts. Column 3: empty."
    )


def test_the_longest_possible_text_fits():
    """Every card is named, and as many places as can be are empty."""
    heap = Position((DECK, *[()] * 9), (None, None))
    assert len(describe(heap)) <= 1024
    assert len(text_board(heap, Marks(DECK[-1], Place.COLUMN_10, move("KS>10"), DECK[-1]))) <= 1500


@seeded
@given(marked_positions())
def test_alt_text_names_every_card_in_view_once(board):
    position, _ = board
    text = describe(position)
    assert len(text) <= 1024
    assert position.is_won or all(text.count(c.spoken) == 1 for c in in_view(position))


@seeded
@given(marked_positions())
def test_the_text_board_shows_every_card_and_keeps_black_suits_as_text(board):
    position, marks = board
    text = text_board(position, marks)
    assert len(text) <= 1500
    assert position.is_won or all(c.label in text for c in in_view(position))
    assert not re.search("[♠♣](?!\ufe0e)", text)


def test_the_text_board_has_a_line_a_place_with_the_top_card_first():
    assert text_board(ENDGAME).replace("\ufe0e", "").splitlines()[:7] == [
        "Home: K♣ K♦ 10♥ J♠",
        "Next home: J♥ Q♠",
        "Cell a: empty",
        "Cell b: empty",
        "Column 1: **K♥** on __J♥__",
        "Column 2: **Q♥**",
        "Column 3: empty",
    ]


def test_the_text_board_says_what_the_picture_marks():
    marks = Marks(card("TH"), Place.COLUMN_1, move("2D>home"), card("8H"))
    assert text_board(OPEN, marks).splitlines()[-3:] == [
        "Last move: 10♥ from column 1, now in column 10",
        "Hint: 2♦ home",
        "Holding 8♥. It can go onto 9♥ in column 5, onto 7♥ in column 3, to cell b, to column 9.",
    ]


def test_fortress_has_no_cells_and_a_win_says_so():
    fortress = bastion.deal(1, "fortress")
    assert "Cell" not in describe(fortress) + text_board(fortress)
    assert "All 52 cards are home" in describe(WON) and "All 52 cards are home" in text_board(WON)
