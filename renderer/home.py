"""The picture on the home screen: this week's Minis."""

from collections.abc import Mapping
from datetime import date

from PIL import Image

from bastion.words import _
from renderer import png
from renderer.layout import WIDTH
from renderer.month import Result
from renderer.palette import palette
from renderer.stencils import paint, rounded, words
from renderer.themes import COLOURS, Theme, mix

_THEME = Theme.FOUR_COLOUR
_COLOURS = COLOURS[_THEME]
_HEIGHT, _LEFT, _ACROSS, _TILE = 160, 16, 104, (92, 84)


def draw_home(week: Mapping[date, Result | None], today: date) -> bytes:
    picture = Image.new("RGBA", (WIDTH, _HEIGHT), _COLOURS.shelf)
    names = _("Mon, Tue, Wed, Thu, Fri, Sat, Sun").split(",")
    for column, (name, (day, result)) in enumerate(zip(names, week.items(), strict=True)):
        middle = _LEFT + (column + 0.5) * _ACROSS
        ink = _COLOURS.paper if day == today else mix(_COLOURS.shelf, _COLOURS.chalk, 2 / 3)
        paint(picture, words(name.strip(), 30, 90), ink, (middle, 32))
        if result:
            fill, ink = (
                (_COLOURS.felt, _COLOURS.paper) if result.is_perfect else (_COLOURS.gold, _COLOURS.shadow)
            )
            paint(picture, rounded(*_TILE, 10), fill, (middle, 100))
            paint(picture, words(str(result.misses), 50), ink, (middle, 100))
        else:
            paint(picture, rounded(*_TILE, 10, 5 if day == today else 2), ink, (middle, 100))
    return png.encode(palette(_THEME).reduce(picture), palette(_THEME).rgb)
