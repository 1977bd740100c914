"""The quick replay against playing every move."""

import random

import pytest

import bastion
from bastion.engine.aids import Aids
from bastion.engine.history import History, steps_of_line
from bastion.engine.moves import Move, write_line
from bastion.engine.replay import Replay


@pytest.mark.parametrize("aids", [Aids(), Aids(auto_collect=False), Aids(take_back=True)])
def test_any_step_in_any_order_is_the_one_that_playing_gives(aids):
    chance, history = random.Random(5), History.begin(bastion.deal(3), aids)
    for good in bastion.solve(history.position, "short").moves[:45]:
        if history.position.refusal(good) is None:
            history = history.play([good], aids)
    for _ in range(80):
        moves, empty = history.position.legal_moves(), history.position.empty_columns
        if aids.take_back and empty:
            moves += [Move(card, empty[0]) for card in history.position.foundation_tops()]
        history = history.play([chance.choice(moves)], aids) if moves else history
    steps, replay = history.steps(), Replay.of(history)
    for turn in chance.sample(range(len(steps)), len(steps)):
        assert replay[turn] == steps[turn]
    assert (replay[-1], replay[2:5], replay.moves) == (steps[-1], steps[2:5], history.moves)
    assert history.line_text == write_line(history.line)


def test_a_line_is_split_as_with_auto_collect():
    dealt = bastion.deal(2)
    line = bastion.solve(dealt, "short").moves
    assert list(Replay.of_line(dealt, line)) == steps_of_line(dealt, line)
