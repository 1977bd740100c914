import random
from itertools import islice
from statistics import mean

import pytest

from bastion import Position, deal
from bastion.engine.aids import collect
from bastion.engine.difficulty import Difficulty, ease, grade, level, model_games
from tests.engine.solver.samples import PARS


# The daily deal is chosen by its level. A change that alters these values changes future dailies, and
# copies of the bot from before and after it will no longer agree on them.
def test_levels_are_pinned():
    assert [level(deal(number)) for number in range(1, 13)] == [7, 1, 1, 4, 4, 5, 7, 2, 5, 6, 2, 6]
    assert [level(deal(number, "fortress")) for number in (2, 3, 5, 13, 45, 51, 69)] == [7, 1, 4, 3, 6, 2, 5]
    assert [ease(deal(number)) for number in (1, 2, 3)] == [59 / 240, 176 / 240, 198 / 240]


def test_ease_follows_its_own_seed_and_leaves_pythons_alone():
    state = random.getstate()
    assert ease(deal(2)) == ease(deal(2)) != ease(deal(2), seed=2)
    assert random.getstate() == state


def test_collecting_first_changes_nothing():
    position, went_home = collect(deal(2))
    assert went_home
    assert ease(position) == ease(deal(2))


@pytest.mark.parametrize("number", [7, 46, 795])
def test_a_deal_that_cannot_be_won_is_the_hardest(number):
    assert (ease(deal(number)), level(deal(number))) == (0, 7)


def test_a_won_game_is_the_easiest():
    won = Position.parse("- - - - - - - - - -")
    assert (ease(won), level(won)) == (1, 1)


def test_the_model_player_never_beats_par():
    for number in (2, 3, 33, 36):
        assert min(taps for taps in islice(model_games(deal(number), seed=5), 20) if taps) >= PARS[number]


def test_grades_differ_with_fresh_seeds_and_in_par():
    graded = {number: grade(level(deal(number))) for number in list(PARS)[:30]}
    groups = [[number for number in graded if graded[number] is wanted] for wanted in Difficulty]
    easy, medium, hard = (mean(ease(deal(number), seed=99) for number in group) for group in groups)
    assert easy > medium + 0.1 > hard + 0.2
    easy, medium, hard = (mean(PARS[number] for number in group) for group in groups)
    assert easy < medium < hard


def test_levels_fall_into_three_grades():
    assert [grade(n) for n in range(1, 8)] == ["easy"] * 2 + ["medium"] * 3 + ["hard"] * 2


@pytest.mark.parametrize("bad", [0, 8])
def test_a_level_out_of_range_is_refused(bad):
    with pytest.raises(ValueError, match="1 to 7"):
        grade(bad)
