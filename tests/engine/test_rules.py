import json
import pickle
from pathlib import Path

import pytest
from hypothesis import given

import bastion
from bastion import Card, IllegalMove, InvalidMove, Move, Place, Position, Variant
from bastion.engine.aids import Aids, collect, tap, with_collecting
from bastion.engine.cards import DECK
from bastion.engine.moves import count_moves
from tests.engine.games import starts

REFERENCE = Path(__file__).parents[1] / "reference"


def layout(position):
    columns = [[str(card) for card in column] for column in position.columns]
    return columns, [card and str(card) for card in position.cells]


def pysolfc_games(game):
    return [json.loads(line) for line in (REFERENCE / f"pysolfc-{game}.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("game", ["bastion", "fortress"])
def test_every_position_agrees_with_pysolfc(game):
    records = pysolfc_games(game)
    assert len(records) == 100
    for record in records:
        position = bastion.deal(record["deal"], game)
        assert layout(position) == (record["columns"], record["cells"])
        for step in record["steps"]:
            assert sorted(map(str, position.legal_moves())) == sorted(step["legal"].split())
            assert position.is_stuck == (not step["legal"] and not position.is_won)
            if "play" in step:
                position = position.play(step["play"])
        assert layout(position) == (record["end"]["columns"], record["end"]["cells"])


def test_ten_by_one_is_fortress_with_one_empty_cell():
    for record in pysolfc_games("fortress"):
        assert layout(bastion.deal(record["deal"], "ten-by-one")) == (record["columns"], [None])
    position = bastion.deal(1, "ten-by-one")
    assert {move.to for move in position.legal_moves() if move.to.is_cell} == {Place.CELL_A}
    assert position.play("2H>a").variant is Variant.TEN_BY_ONE


def test_a_position_is_of_the_game_that_it_is_given():
    dealt = bastion.deal(1, "fortress")
    assert Position.parse(str(dealt), "fortress") == Position(dealt.columns, ()) == dealt
    with pytest.raises(ValueError, match="its game's cells"):
        Position.parse(str(dealt), "bastion")


def test_a_refusal_has_a_code_and_values_and_survives_pickling():
    with pytest.raises(IllegalMove) as refusal:
        bastion.deal(2).play("3H>home")
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code.name, error.values) == (
        "NOT_HOME_YET",
        {"card": Card.parse("3H"), "needed": Card.parse("AH")},
    )
    assert error.args == (str(error),) == ("3♥ can't go home yet: A♥ goes first.",)
    assert str(IllegalMove("Any {text}.")) == "Any {text}."


@given(starts)
def test_play_accepts_exactly_the_legal_moves(position):
    every_move = [Move(card, place) for card in DECK for place in Place]
    assert {move for move in every_move if not position.refusal(move)} == set(position.legal_moves())


@given(starts)
def test_positions_and_moves_survive_text_and_pickling(position):
    assert Position.parse(str(position)) == position
    assert hash(pickle.loads(pickle.dumps(position))) == hash(position)
    assert all(Move.parse(str(move)) == move for move in position.legal_moves())


@pytest.mark.parametrize("arguments", [(0,), (2**31,), (-1,), (1.5,), ("2",), (True,), (1, "freecell")])
def test_a_deal_that_does_not_exist_is_refused(arguments):
    with pytest.raises(ValueError, match=r"deal is|game is"):
        bastion.deal(*arguments)


@pytest.mark.parametrize("text", ["", "KH", "KHKH - - - - - - - - -", "QH - - - - - - - - -", "ZZ " * 10])
def test_a_position_that_cannot_exist_is_refused(text):
    with pytest.raises(ValueError, match=r"position|card"):
        Position.parse(text)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("8C>3", "8♣ can't go on 8♦: suits differ."),
        ("8C>5", "8♣ can't go on 6♣: it must be one rank higher or lower."),
        ("AD>home", "A♦ is under 8♦: only a column's top card moves."),
        ("8C>home", "8♣ can't go home yet: A♣ goes first."),
        ("8C>a", "8♣ can't go in cell a: 2♥ is there."),
        ("8C>7", "8♣ is already in column 7."),
    ],
)
def test_an_illegal_move_says_why(move, why):
    with pytest.raises(IllegalMove) as refusal:
        bastion.deal(1).play(move)
    assert str(refusal.value) == why


def test_text_that_is_no_move_is_invalid_rather_than_illegal():
    with pytest.raises(InvalidMove):
        bastion.deal(1).play("8C>11")


def test_a_card_never_goes_from_cell_to_cell_or_back_from_home():
    position = Position.parse("QH - - - - - - - - - KH -")
    assert "cell to cell" in str(position.refusal(Move.parse("KH>b")))
    assert "stays there" in str(position.refusal(Move.parse("JH>2")))
    assert position.play("JH>2", take_back=True).foundations == (13, 13, 10, 13)
    assert position.refusal(Move.parse("TH>2"), take_back=True)
    assert position.refusal(Move.parse("JH>1"), take_back=True)


@pytest.mark.parametrize(
    ("position", "move"),
    [
        ("QH KH - - - - - - - - - -", "QH>home"),
        ("JH KH THQH - - - - - - - - -", "QH>2"),
        ("JH THKHQH - - - - - - - - - -", "QH>1"),
        ("JHKHQH - - - - - - - - - KS -", "QH>b"),
        ("JHKHQH KS - - - - - - - -", "QH>3"),
    ],
)
def test_a_tap_prefers_home_then_the_higher_neighbour_then_a_cell_then_a_column(position, move):
    assert str(tap(Position.parse(position), Card.parse("QH"))) == move


def test_auto_complete_waits_until_every_column_descends():
    aids = Aids(auto_collect=False)
    assert aids.follow_up(Position.parse("KHKSQS QH - - - - - - - - - -"))[0].is_won
    assert aids.follow_up(Position.parse("QSKS KHQH - - - - - - - - - -"))[1] == []
    assert Aids(False, False).follow_up(Position.parse("KH - - - - - - - - - - -"))[1] == []


def test_collecting_early_keeps_a_win_and_adds_no_move():
    wins = 0
    for record in pysolfc_games("bastion"):
        start = bastion.deal(record["deal"])
        line = [Move.parse(step["play"]) for step in record["steps"] if "play" in step]
        collected = with_collecting(start, line)
        assert collect(start.play_all(line))[0].cards_home <= start.play_all(collected).cards_home
        assert count_moves(collected) <= count_moves(line)
        wins += start.play_all(collected).is_won
    assert wins > 30
