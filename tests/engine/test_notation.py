import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bastion
from bastion import AmbiguousMove, IllegalMove, InvalidMove, MoveError, Position
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import write_line
from bastion.engine.notation.choices import other_moves, taps
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.suggestions import suggest
from tests.engine.games import starts

BY_HAND = Aids(auto_collect=False, auto_complete=False)
TABLE = Position.parse("5HKH7H QHJH8H 9H6H TH JCQC KC - TC9C - QS KS -")


def played(text, position=TABLE):
    return write_line(play_text(History.begin(position, BY_HAND), text, BY_HAND).line)


@pytest.mark.parametrize(
    ("spellings", "line"),
    [
        (
            ["7h", "7H", "7♥", "7♥️", "7♥︎", "7 of hearts", "Seven of Hearts", " 7 ♥ ", "7:hearts:", "７ｈ"],
            "7H>2",
        ),
        (["10h", "th", "ten of hearts", "10♥"], "TH>b"),
        (["7h>3", "7h 3", "7h-3", "7h -> 3", "7h → 3", "7h to 3", "7h—3", "7h to column 3", "7h>6h"], "7H>3"),
        (["7h>8h", "7h on 8h", "7h to 8♥", "7♥ onto the eight of hearts"], "7H>2"),
        (["7h>b", "7h b", "7h cell", "7h to cell b", "7H>B"], "7H>b"),
        (["7h empty", "7h to empty column"], "7H>7"),
        (["9c home", "9c foundation", "9C>home", "9c", "8>home"], "9C>home"),
        (["1>3", "1 to 3", "1 3"], "7H>3"),
        (["a>10", "a to 10", "ks on qs"], "KS>10"),
        (
            ["7h qc", "7h, qc", "7h; qc", "7h\nqc", "7h\r\nqc", "`7h qc`", '"7h" “qc”', "```\n7h\nqc\n```"],
            "7H>2 QC>6",
        ),
        (["7h 5>6", "7h qc>6", "7h>2 qc"], "7H>2 QC>6"),
        (["7h, 6h", "7h; 6h", "7h 6h>2", "7h then 6h"], "7H>2 6H>2"),
        (["4h home, 7h", "4H>home 7h", "ah 7h"], "7H>2"),
    ],
)
def test_the_notation_table(spellings, line):
    assert {text: played(text) for text in spellings} == dict.fromkeys(spellings, line)


def test_two_neighbours_with_only_a_space_between_are_ambiguous():
    with pytest.raises(AmbiguousMove, match=r"`7h on 8h`.*`7h, 8h`"):
        played("7h 8h")


@pytest.mark.parametrize(
    "text", ["", "  ", ",", "7", "7x", "1h", "11h", "7h>11", "7h>0", "7h to", "to 3", "home"]
)
def test_unreadable_text_is_invalid(text):
    with pytest.raises(InvalidMove):
        played(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("7h home", "5♥ goes first"),
        ("7h>a", "K♠ is there"),
        ("7>1", "no card in column 7"),
        ("th on jh", "J♥ is under 8♥"),
        ("qs on ks", "cell holds one card"),
        ("kh", "K♥ is under 7♥"),
        ("kh>7", "K♥ is under 7♥"),
        ("7h cell, 8h cell", "Move 2, 8♥ to a free cell: Both cells are full."),
        ("4h>7", "already home"),
    ],
)
def test_a_move_goes_where_it_was_sent_or_nowhere(text, why):
    with pytest.raises(IllegalMove, match=why):
        played(text)


@pytest.mark.parametrize("text", ["2h cell", "2h>a", "a>1"])
def test_fortress_has_no_cells(text):
    with pytest.raises(IllegalMove, match="Fortress has no cells"):
        played(text, bastion.deal(1, "fortress"))


@given(starts)
def test_taps_and_the_menu_together_reach_every_kind_of_move_once(position):
    singles = [choice.text for choice in taps(position) + other_moves(position) if len(choice.singles) == 1]
    same_again = position.empty_columns[1:] + position.empty_cells[1:]
    assert sorted(singles) == sorted(
        str(move) for move in position.legal_moves() if move.to not in same_again
    )
    labels = [str(choice.request) for choice in other_moves(position)]
    assert len(set(labels)) == len(labels)


def test_the_menu_has_single_moves_and_take_backs_before_runs():
    choices = other_moves(TABLE, take_back=True)
    is_run = [len(choice.singles) > 1 for choice in choices]
    assert is_run == sorted(is_run) and any(is_run)
    assert [choice.text for choice in choices if choice.takes_back] == ["8C>7", "KD>7", "4H>7", "JS>7"]


def test_a_text_that_plays_nothing_says_so():
    with pytest.raises(IllegalMove, match=r"^A♦ is already home\.$"):
        played("ad")
    with pytest.raises(IllegalMove, match="Those cards are already home"):
        played("ad home, 4h")


def test_ten_by_one_has_only_cell_a():
    position = bastion.deal(1, "ten-by-one")
    assert played("2h cell", position) == "2H>a"
    for text, why in (("2h>b", "Ten by One has no cell b"), ("2h cell, 6h cell", "The cell is full")):
        with pytest.raises(IllegalMove, match=why):
            played(text, position)


_PIECES = [
    *[
        "7h",
        "8h",
        "6h",
        "ks",
        "qc",
        "9♣",
        "10",
        "3",
        "7",
        "a",
        "b",
        ">",
        "-",
        "to",
        "on",
        ",",
        ";",
        "home",
        "cell",
        "empty",
        "`",
        "@everyone",
        "<@1>",
        "http://x.y",
    ],
    "in order",
]
_TYPED = st.text() | st.builds(str.join, st.sampled_from([" ", ""]), st.lists(st.sampled_from(_PIECES)))


@settings(max_examples=800)
@given(_TYPED)
def test_any_text_is_played_or_refused_and_is_echoed_only_as_code(text):
    try:
        line = played(text)
    except MoveError as refusal:
        assert str(refusal).count("`") % 2 == 0
        assert re.fullmatch(r"[\w ♣♦♥♠.,:?']+", re.sub("`[^`\n]+`", "", str(refusal)))
    else:
        TABLE.play_all(line.split())


@settings(max_examples=300)
@given(_TYPED)
def test_every_suggestion_can_be_played(text):
    for suggestion in suggest(History.begin(TABLE, BY_HAND), text, BY_HAND):
        TABLE.play_all(played(suggestion).split())
