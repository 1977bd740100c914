import pytest

from bastion import Position, Variant, deal
from bastion.engine import outlook
from bastion.engine.outlook import has_no_way_forward
from tests.engine.solver.samples import shape, wander


def can_send_a_card_home(position):
    seen, waiting = {shape(position)}, [position]
    for here in waiting:
        for move in here.legal_moves():
            if move.goes_home:
                return True
            if shape(there := here.with_card_moved(*move)) not in seen:
                seen.add(shape(there))
                waiting.append(there)
    return False


def test_a_stuck_game_has_no_way_forward():
    assert deal(46).is_stuck
    assert has_no_way_forward(deal(46))


def test_moves_that_only_shuttle_are_no_way_forward():
    assert not deal(795).is_stuck
    assert has_no_way_forward(deal(795))


@pytest.mark.parametrize(
    "text", ["- - - - - - - - - - - -", "- - - - - - - - - - KS -", "KS - - - - - - - - -"]
)
def test_a_game_that_is_won_or_all_but_won_has_a_way(text):
    assert not has_no_way_forward(Position.parse(text))


@pytest.mark.parametrize("game", Variant)
def test_it_agrees_with_a_plain_search(game):
    answers = []
    for number in range(1, 301):
        for position in wander(number, game, moves=18)[::6]:
            answers.append(has_no_way_forward(position))
            assert answers[-1] != can_send_a_card_home(position), position
    assert min(answers.count(True), answers.count(False)) > 50


def test_a_search_that_is_cut_short_proves_nothing(monkeypatch):
    monkeypatch.setattr(outlook, "_BUDGET", 1)
    assert not has_no_way_forward(deal(795))
