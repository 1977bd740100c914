from itertools import combinations

import pytest
from PIL import ImageChops

from bastion import Suit
from renderer import Theme, draw_board
from renderer.emblems import pip
from renderer.themes import COLOURS, washed
from tests.renderer.boards import OPEN, opened
from tests.renderer.vision import VISIONS, contrast, difference

every_theme = pytest.mark.parametrize("theme", Theme)
every_vision = pytest.mark.parametrize("vision", VISIONS)


def test_the_measures_agree_with_known_values():
    assert contrast((0, 0, 0), (255, 255, 255), "typical") == pytest.approx(21)
    assert contrast((118, 118, 118), (255, 255, 255), "typical") == pytest.approx(4.54, abs=0.01)
    assert difference((0, 0, 0), (255, 255, 255), "typical") == pytest.approx(100)
    red, green = (190, 70, 30), (90, 130, 20)
    assert difference(red, green, "deuteranopia") < 10 < 60 < difference(red, green, "typical")


@every_theme
def test_the_colours_measured_here_are_the_ones_in_the_picture(theme):
    c = COLOURS[theme]
    drawn = {colour for _, colour in opened(draw_board(OPEN, theme=theme)).convert("RGB").getcolors()}
    assert {*c.suits, c.paper, c.felt, c.shelf, c.chalk, c.gold} <= drawn


@every_theme
@every_vision
def test_cards_and_words_meet_wcag_aa(theme, vision):
    c = COLOURS[theme]
    pairs = [(ink, c.paper) for ink in c.suits] + [(c.paper, c.felt), (c.chalk, c.felt), (c.chalk, c.shelf)]
    assert min(contrast(*pair, vision) for pair in pairs) >= 4.5


def test_high_contrast_cards_meet_wcag_aaa():
    c = COLOURS[Theme.HIGH_CONTRAST]
    assert min(contrast(ink, c.paper, "typical") for ink in c.suits) >= 7


@every_theme
@every_vision
def test_marks_stand_out_from_their_rims_and_leave_cards_readable(theme, vision):
    c = COLOURS[theme]
    for mark in (c.gold, c.hint, c.held):
        assert contrast(mark, c.shadow, vision) >= 4.5
        assert min(contrast(washed(ink, mark), washed(c.paper, mark), vision) for ink in c.suits) >= 4.5


@every_theme
@every_vision
def test_suit_colours_stay_apart(theme, vision):
    inks = set(COLOURS[theme].suits)
    assert len(inks) == (2 if theme is Theme.CLASSIC else 4)
    assert min(difference(*pair, vision) for pair in combinations(inks, 2)) >= 25


def test_suits_differ_in_shape_at_their_size_on_a_phone():
    for one, other in combinations((pip(suit, 9, 10) for suit in Suit), 2):
        assert sum(ImageChops.difference(one, other).tobytes()) > 0.2 * sum(one.tobytes())
