"""A line chart of a player's puzzle rating."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bastion.words import in_context
from renderer import png
from renderer.layout import WIDTH
from renderer.palette import palette
from renderer.stencils import FINE, blank, paint, words
from renderer.themes import COLOURS, Theme

MOST_RATINGS = 60

_THEME = Theme.FOUR_COLOUR
_HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 400, 104, WIDTH - 32, 100, 366
_DOT = 8


def draw_rating_chart(ratings: Sequence[int]) -> bytes:
    """Return a PNG of the rating after each of the last 60 puzzles."""
    ratings, colours = ratings[-MOST_RATINGS:], COLOURS[_THEME]
    picture = Image.new("RGBA", (WIDTH, _HEIGHT), colours.shelf)
    paint(picture, words(in_context("chart", "Puzzle rating"), 40, 560), colours.paper, (16, 36), "lm")
    paint(picture, words(str(ratings[-1]), 44), colours.gold, (WIDTH - 16, 36), "rm")
    step = 100 * ((max(ratings) - min(ratings)) // 400 + 1)
    lowest, highest = min(ratings) // step * step, (max(ratings) // step + 1) * step

    def height_of(rating: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (rating - lowest) / (highest - lowest)

    for level in range(lowest, highest + 1, step):
        ImageDraw.Draw(picture).line(
            (_LEFT - 12, height_of(level), WIDTH - 16, height_of(level)), colours.felt, 2
        )
        paint(picture, words(str(level), 30), colours.chalk, (_LEFT - 22, height_of(level)), "rm")
    pitch = (_RIGHT - _LEFT) / max(len(ratings) - 1, 1)
    points = [
        ((_RIGHT - back * pitch) * FINE, height_of(rating) * FINE)
        for back, rating in enumerate(reversed(ratings))
    ]
    stencil, draw = blank(WIDTH, _HEIGHT)
    draw.line(points, 255, 5 * FINE, "curve")
    draw.circle(points[0], _DOT * FINE, 255)
    paint(picture, stencil.reduce(FINE), colours.gold, (0, 0), "lt")
    return png.encode(palette(_THEME).reduce(picture), palette(_THEME).rgb)
