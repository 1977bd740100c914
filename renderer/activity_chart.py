"""A bar chart of a server's players on each recent day."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bastion.words import in_context, number
from renderer import png
from renderer.layout import WIDTH
from renderer.palette import palette
from renderer.stencils import paint, words
from renderer.themes import COLOURS, Theme

_THEME = Theme.FOUR_COLOUR
_COLOURS = COLOURS[_THEME]
_HEIGHT, _MARGIN, _LEFT, _FLOOR, _TALLEST = 380, 16, 84, 326, 230


def draw_activity(days: Sequence[tuple[int, int]], first_day: str, last_day: str) -> bytes:
    """Draw each day's players, with the newcomers among them on top. The oldest day comes first."""
    picture = Image.new("RGBA", (WIDTH, _HEIGHT), _COLOURS.shelf)
    draw, most = ImageDraw.Draw(picture), max(1, *(players for players, _ in days))
    for label, colour, x in (
        (in_context("chart", "Came back"), _COLOURS.chalk, _LEFT),
        (in_context("chart", "New players"), _COLOURS.gold, 410),
    ):
        draw.rectangle((x, 24, x + 26, 50), colour)
        paint(picture, words(label, 34, 280), colour, (x + 38, 37), "lm")
    for count in {0, most // 2, most}:
        y = _FLOOR - _TALLEST * count // most
        draw.line((_LEFT, y, WIDTH - _MARGIN, y), _COLOURS.felt, 2)
        paint(picture, words(number(count), 32, _LEFT - 20), _COLOURS.chalk, (_LEFT - 10, y), "rm")
    pitch = (WIDTH - _LEFT - _MARGIN) // len(days)
    for at, (players, newcomers) in enumerate(days):
        x = _LEFT + at * pitch + 2
        for count, colour in ((players, _COLOURS.gold), (players - newcomers, _COLOURS.chalk)):
            if count:
                box = x, _FLOOR - max(_TALLEST * count // most, 4), x + pitch - 3, _FLOOR
                draw.rectangle(box, colour, _COLOURS.shelf, 1)
    paint(picture, words(first_day, 30, 300), _COLOURS.chalk, (_LEFT, _FLOOR + 28), "lm")
    paint(picture, words(last_day, 30, 300), _COLOURS.chalk, (WIDTH - _MARGIN, _FLOOR + 28), "rm")
    return png.encode(palette(_THEME).reduce(picture), palette(_THEME).rgb)
