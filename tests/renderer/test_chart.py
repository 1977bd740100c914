from itertools import groupby

import pytest

from renderer import ChartGame, Theme, draw_chart
from renderer.chart import chart_ceiling
from renderer.themes import COLOURS
from tests.renderer.boards import opened

COLOUR = COLOURS[Theme.FOUR_COLOUR]


def down(games, x):
    """The colours down one line of the chart, below its key."""
    picture = opened(draw_chart(games)).convert("RGB")
    return [picture.getpixel((x, y)) for y in range(70, picture.height)]


@pytest.mark.parametrize("count", [1, 2, 7, 20])
def test_there_is_a_bar_for_each_win(count):
    picture = opened(draw_chart([ChartGame(30 + game, 27, False) for game in range(count)])).convert("RGB")
    across = [colour for colour, _ in groupby(picture.getpixel((x, 400)) for x in range(picture.width))]
    assert across.count(COLOUR.chalk) == count
    assert picture.width > picture.height


def test_bars_run_oldest_first_and_to_scale_with_par_across_them():
    games = [ChartGame(25, 25, False), ChartGame(50, 25, False)]
    older, newer = down(games, 295), down(games, 465)
    floor = down(games, 20).index(COLOUR.chalk)
    assert (floor - older.index(COLOUR.gold)) * 2 == pytest.approx(floor - newer.index(COLOUR.chalk), abs=12)
    assert older.index(COLOUR.gold) == newer.index(COLOUR.gold)


def test_an_aided_win_is_hollow():
    solid, hollow = (down([ChartGame(40, 27, aided)], 380).count(COLOUR.chalk) for aided in (False, True))
    assert hollow < 15 and solid > 200


def test_one_freak_game_does_not_flatten_the_rest():
    assert 35 <= chart_ceiling([ChartGame(35, 27, False)] * 19 + [ChartGame(900, 27, False)]) < 90
    assert chart_ceiling([ChartGame(35, 27, False), ChartGame(900, 27, False)]) < 90


def test_a_player_who_always_takes_long_gets_whole_bars():
    assert chart_ceiling([ChartGame(moves, 27, False) for moves in (150, 200, 260)]) == 260


@pytest.mark.parametrize("game", [(0, 0, False), (900, 20, True), (20, 30, False), (5000, 0, True)])
def test_odd_scores_still_show_par(game):
    assert COLOUR.gold in down([ChartGame(*game)], 380)


def test_only_the_last_20_wins_are_drawn_and_none_is_refused():
    games = [ChartGame(30 + game, 27, False) for game in range(25)]
    assert draw_chart(games) == draw_chart(games[5:])
    with pytest.raises(ValueError, match="at least one"):
        draw_chart([])
