"""A calendar of one month's Minis."""

from calendar import Calendar
from collections.abc import Mapping
from datetime import date
from typing import Protocol

from PIL import Image

from bastion.words import _
from bastion.words.days import month_name
from renderer import png
from renderer.layout import WIDTH
from renderer.palette import palette
from renderer.stencils import paint, rounded, words
from renderer.themes import COLOURS, Theme, mix

_THEME = Theme.FOUR_COLOUR
_COLOURS = COLOURS[_THEME]
_LEFT, _TOP, _ACROSS, _DOWN, _GAP = 16, 112, 104, 92, 8
_KEY_HEIGHT = 40


class Result(Protocol):
    @property
    def misses(self) -> int: ...

    @property
    def in_time(self) -> bool: ...

    @property
    def is_perfect(self) -> bool: ...


def draw_month(month: date, days: Mapping[date, Result | None], today: date) -> bytes:
    """Draw a tile for each day, with its misses once solved. Only a day that was solved in time is filled."""
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    has_late_day = any(result and not result.in_time for result in days.values())
    bottom = _TOP + len(weeks) * _DOWN + 8
    picture = Image.new("RGBA", (WIDTH, bottom + has_late_day * _KEY_HEIGHT), _COLOURS.shelf)
    if has_late_day:
        key = words(_("In brackets: solved late, so in no streak"), 28, WIDTH - 40)
        paint(picture, key, _COLOURS.chalk, (_LEFT + 4, bottom + 14), "lm")
    paint(picture, words(month_name(month), 40, 420), _COLOURS.paper, (_LEFT + 4, 36), "lm")
    paint(picture, words(_("Misses each day"), 30, 290), _COLOURS.chalk, (WIDTH - 20, 38), "rm")
    for column, name in enumerate(_("Mon, Tue, Wed, Thu, Fri, Sat, Sun").split(",")):
        paint(picture, words(name.strip(), 28, 90), _COLOURS.chalk, (_LEFT + (column + 0.5) * _ACROSS, 90))
    for row, week in enumerate(weeks):
        for column, day in enumerate(week):
            if day.month == month.month:
                corner = _LEFT + column * _ACROSS + _GAP // 2, _TOP + row * _DOWN
                _draw_day(picture, corner, day, days, today)
    return png.encode(palette(_THEME).reduce(picture), palette(_THEME).rgb)


def _draw_day(
    picture: Image.Image, corner: tuple[int, int], day: date, days: Mapping[date, Result | None], today: date
) -> None:
    (x, y), size, ink = corner, (_ACROSS - _GAP, _DOWN - _GAP), _COLOURS.chalk
    result, score_at = days.get(day), (x + size[0] - 12, y + size[1] - 30)
    if result and result.in_time:
        fill, ink = (_COLOURS.felt, _COLOURS.paper) if result.is_perfect else (_COLOURS.gold, _COLOURS.shadow)
        paint(picture, rounded(*size, 10), fill, corner, "lt")
        paint(picture, words(str(result.misses), 50), ink, score_at, "rm")
    elif day in days:
        line = (5, _COLOURS.paper) if day == today else (2, mix(_COLOURS.shelf, ink, 2 / 3))
        paint(picture, rounded(*size, 10, line[0]), line[1], corner, "lt")
        if result:
            paint(picture, words(f"({result.misses})", 40, 72), ink, score_at, "rm")
    else:
        ink = mix(_COLOURS.shelf, ink, 1 / 3)
    paint(picture, words(str(day.day), 26), ink, (x + 10, y + 20), "lm")
