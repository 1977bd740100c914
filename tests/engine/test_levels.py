"""The Journey's levels, as they ship."""

from hashlib import sha256

import pytest

import bastion
from bastion.engine.aids import collect
from bastion.engine.levels import CHAPTER_IDEAS, CHAPTERS, example, levels_in
from bastion.engine.moves import count_moves
from bastion.engine.puzzles.ideas import ideas_in_every_win
from bastion.engine.puzzles.proven import key_of
from bastion.engine.puzzles.wins import Wins

LEVELS = [bastion.level(number) for number in range(1, 101)]


def ideas_needed(position, par):
    wins = Wins(position)
    return ideas_in_every_win(wins.forks(wins.start, par, at_most=10_000))


def test_no_released_level_has_changed():
    text = "\n".join(f"{each.position} {each.par}" for each in LEVELS)
    assert sha256(text.encode()).hexdigest()[:16] == "e8b66475429c9d61"


def test_each_level_is_distinct_and_is_won_in_par_by_its_solution():
    assert len({key_of(each.position) for each in LEVELS}) == 100
    for each in LEVELS:
        assert collect(each.position)[1] == []
        assert each.position.play_all(each.solution).is_won and count_moves(each.solution) == each.par


def test_par_climbs_from_one_to_whole_deals_of_thirty():
    assert (LEVELS[0].par, LEVELS[-1].par) == (1, 30)
    for chapter in CHAPTERS:
        pars = [bastion.level(number).par for number in levels_in(chapter)]
        assert pars == sorted(pars)
    assert {each.position.cards_home for each in LEVELS[90:]} == {0}


@pytest.mark.parametrize("chapter", CHAPTERS[1:-1])
def test_a_chapters_example_and_first_levels_need_its_idea(chapter):
    position, solution = example(chapter)
    assert position.play_all(solution).is_won and position not in [each.position for each in LEVELS]
    boards = [(each.position, each.par) for each in map(bastion.level, levels_in(chapter)[:2])]
    for board in [(position, count_moves(solution)), *boards]:
        assert CHAPTER_IDEAS[chapter - 1] in ideas_needed(*board)


@pytest.mark.slow
def test_no_level_has_a_win_below_par():
    for each in LEVELS:
        found = bastion.solve(each.position, "shortest")
        assert found.is_shortest and count_moves(found.moves) == each.par


@pytest.mark.parametrize("number", [0, 101, True, "7", 1.0])
def test_anything_but_a_levels_number_is_refused(number):
    with pytest.raises(ValueError, match="from 1 to 100"):
        bastion.level(number)
