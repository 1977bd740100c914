"""Whatever the bot prints can be typed back, in every language."""

import re
from contextlib import redirect_stdout
from io import StringIO

import pytest
from hypothesis import given, settings

import bastion
from bastion import Effort, IllegalMove, InvalidMove, Variant
from bastion.engine.aids import Aids, collect
from bastion.engine.cards import DECK
from bastion.engine.history import History
from bastion.engine.notation.choices import other_moves
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.singles import singles_for
from bastion.engine.notation.tokens import MAX_LENGTH
from bastion.words import translate
from bastion.words.moves import (
    card_name,
    choice_words,
    line_words,
    move_words,
    objection_words,
    suggest,
    turn_words,
    vocabulary,
)
from bot.terminal import deals
from renderer import Marks, text_board
from tests.engine.games import starts

BY_HAND = Aids(auto_collect=False, auto_complete=False)


def singles(position, text):
    (request,) = read_requests(text, vocabulary())
    return singles_for(position, request)


@settings(max_examples=30)
@given(starts)
def test_moves_menu_entries_and_turns(language, position):
    for move in position.legal_moves():
        assert singles(position, str(move)) == singles(position, move_words(position, move)) == (move,)
    for choice in other_moves(position, take_back=True):
        label, _ = choice_words(choice)
        assert singles(position, label) == singles(position, choice.text) == choice.singles
        assert turn_words(position, choice.singles) == label


@settings(max_examples=5)
@given(starts)
def test_suggestions(language, position):
    game = History.begin(position, BY_HAND)
    for text in suggest(game, "", BY_HAND)[-2:]:
        for longer in suggest(game, text, BY_HAND):
            assert play_text(game, longer, BY_HAND, vocabulary()).position != position or "," in longer


def test_a_hint_on_the_text_board(language):
    position = bastion.deal(2).play_all(["AS>home", "TH>9"])
    for move in position.legal_moves():
        assert singles(position, text_board(position, Marks(hint=move)).splitlines()[-1]) == (move,)


def test_cards_as_they_are_spoken(language):
    assert [request.source for request in read_requests(", ".join(map(card_name, DECK)), vocabulary())] == [
        *DECK
    ]


@settings(max_examples=4)
@given(starts)
def test_every_move_that_a_refusal_suggests_is_legal(language, position):
    game = History.begin(position, BY_HAND)
    for text in ("", "?x", "to 3", "7h to", "5", "10", "b"):
        with pytest.raises(InvalidMove) as refusal:
            play_text(game, text, BY_HAND, vocabulary())
        suggested = [each for each in re.findall("`(.*?)`", objection_words(refusal.value)) if each != "x"]
        assert bool(suggested) == bool(position.legal_moves())
        for move in suggested:
            assert play_text(game, move, BY_HAND, vocabulary()).turns == 1


@pytest.fixture(scope="module")
def best_lines():
    games = [bastion.deal(3), bastion.deal(3, "fortress"), bastion.deal(2, "ten-by-one")]
    return [(dealt, bastion.solve(dealt).moves) for dealt in games]


@pytest.mark.parametrize("aids", [Aids(), BY_HAND, Aids(take_back=True)], ids=str)
def test_a_best_line_in_its_spoiler_bars(language, best_lines, aids):
    for dealt, line in best_lines:
        shown = translate("Best line: ||{line}||").format(line=line_words(line))
        assert play_text(History.begin(dealt, aids), shown, aids, vocabulary()).position.is_won


def test_cards_are_not_collected_for_a_line_that_does_not_win(best_lines):
    dealt, line = best_lines[0]
    assert collect(dealt)[1]
    with pytest.raises(IllegalMove, match="None of the moves was played"):
        play_text(History.begin(dealt, BY_HAND), line_words(line[: len(line) // 2]), BY_HAND)


def test_a_run_that_is_asked_for_reversed_goes_no_other_way():
    game = play_text(History.begin(bastion.deal(3), Aids()), "3c>4", Aids())
    assert [str(move) for move in singles(game.position, "4c>2 reversed")] == ["3C>2", "4C>2"]
    position = bastion.Position.parse("JHQH TH KH - - - - - - -")
    assert len(singles(position, "jh on th")) == 3
    with pytest.raises(IllegalMove, match="Q♥ can't go on 10♥"):
        singles(position, "jh on th reversed")
    with pytest.raises(IllegalMove, match="no run from J♥ to K♥"):
        singles(position, "J♥…K♥ to column 4, reversed")


@pytest.mark.parametrize("between_lines", ["\n", " "])
def test_the_whole_output_of_bastion_solve(between_lines):
    with redirect_stdout(StringIO()) as printed:
        deals.solve("3", Variant.BASTION, Effort.QUICK, as_json=False)
    heading, *parts = printed.getvalue().splitlines()
    game = History.begin(bastion.deal(3), BY_HAND)
    for text in [heading + between_lines + parts[0], *parts[1:]]:
        assert len(text) <= MAX_LENGTH
        game = play_text(game, text, BY_HAND)
    assert game.position.is_won
