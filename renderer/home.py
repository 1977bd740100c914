"""The picture on the home screen: the Journey's castle, and this week's Minis under it."""

from collections.abc import Mapping
from datetime import date
from io import BytesIO

from PIL import Image

from bastion.words import _
from renderer.castle import small_castle
from renderer.layout import WIDTH
from renderer.month import Result
from renderer.stencils import paint, rounded, words
from renderer.themes import COLOURS, Theme, mix

_COLOURS = COLOURS[Theme.FOUR_COLOUR]
_CASTLE_HEIGHT, _WEEK_HEIGHT = 340, 156
_LEFT, _ACROSS, _TILE = 16, 104, (92, 84)


def draw_home(week: Mapping[date, Result | None], today: date, stars_by_chapter: tuple[int, ...]) -> bytes:
    picture = Image.new("RGBA", (WIDTH, _CASTLE_HEIGHT + _WEEK_HEIGHT), _COLOURS.shelf)
    picture.paste(small_castle(stars_by_chapter, (WIDTH, _CASTLE_HEIGHT)))
    names = _("Mon, Tue, Wed, Thu, Fri, Sat, Sun").split(",")
    for column, (name, (day, result)) in enumerate(zip(names, week.items(), strict=True)):
        _draw_day(picture, _LEFT + (column + 0.5) * _ACROSS, name.strip(), result, is_today=day == today)
    file = BytesIO()
    picture.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _draw_day(
    picture: Image.Image, middle: float, name: str, result: Result | None, *, is_today: bool
) -> None:
    """Draw a tile as the month's calendar does: filled, with its misses, once it is solved."""
    ink = _COLOURS.paper if is_today else mix(_COLOURS.shelf, _COLOURS.chalk, 2 / 3)
    paint(picture, words(name, 30, 90), ink, (middle, _CASTLE_HEIGHT + 30))
    centre = middle, _CASTLE_HEIGHT + 98
    if result is None:
        paint(picture, rounded(*_TILE, 10, 5 if is_today else 2), ink, centre)
        return
    fill, ink = (_COLOURS.felt, _COLOURS.paper) if result.is_perfect else (_COLOURS.gold, _COLOURS.shadow)
    paint(picture, rounded(*_TILE, 10), fill, centre)
    paint(picture, words(str(result.misses), 50), ink, centre)
