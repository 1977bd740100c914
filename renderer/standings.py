"""The top of a week's or a month's rankings, as bars of points."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from bastion.words import number
from renderer import png
from renderer.layout import WIDTH
from renderer.palette import palette
from renderer.stencils import font_for, paint, polygon, rounded, words
from renderer.themes import COLOURS, Theme

_THEME = Theme.FOUR_COLOUR
_COLOURS = COLOURS[_THEME]
_MARGIN, _HEADING, _ROW, _GAP = 16, 66, 54, 14
_BARS_X, _POINTS_WIDTH = 76, 116
_CROWN = [(0, 6), (11, 17), (22, 0), (33, 17), (44, 6), (39, 32), (5, 32)]
_NO_SUCH_LETTER = "\U0010ffff"


class StandingsRow(NamedTuple):
    place: int
    name: str
    points: int
    other_names: Sequence[str] = ()  # to fall back on, best first


class StandingsTable(NamedTuple):
    period: str
    contest: str
    rows: Sequence[StandingsRow]


def draw_standings(tables: Sequence[StandingsTable]) -> bytes:
    heights = [_HEADING + _ROW * len(table.rows) + _GAP for table in tables]
    picture = Image.new("RGBA", (WIDTH, sum(heights)), _COLOURS.shelf)
    for at, table in enumerate(tables):
        _draw_table(picture, table, sum(heights[:at]))
    return png.encode(palette(_THEME).reduce(picture), palette(_THEME).rgb)


def _draw_table(picture: Image.Image, table: StandingsTable, top: int) -> None:
    paint(picture, words(table.contest, 40, 270), _COLOURS.paper, (_MARGIN, top + 36), "lm")
    paint(picture, words(table.period, 32, 440), _COLOURS.chalk, (WIDTH - _MARGIN, top + 36), "rm")
    most, room = (
        max((row.points for row in table.rows), default=0) or 1,
        WIDTH - _BARS_X - _MARGIN - _POINTS_WIDTH,
    )
    for line, row in enumerate(table.rows):
        y, colour = (
            top + _HEADING + _ROW * line + _ROW // 2,
            _COLOURS.gold if row.place == 1 else _COLOURS.paper,
        )
        mark = polygon(44, 32, _CROWN) if row.place == 1 else words(str(row.place), 36, 48)
        paint(picture, mark, colour, (_MARGIN + 24, y))
        paint(
            picture,
            rounded(max(room * row.points // most, 12), _ROW - 8, 6),
            _COLOURS.felt,
            (_BARS_X, y),
            "lm",
        )
        paint(picture, words(drawn_name(row), 36, room - 24), colour, (_BARS_X + 12, y), "lm")
        paint(picture, words(number(row.points), 36, _POINTS_WIDTH - 8), colour, (WIDTH - _MARGIN, y), "rm")


def drawn_name(row: StandingsRow) -> str:
    """Choose the first name that can still be recognised without the characters that the fonts lack."""
    for name in (row.name, *row.other_names):
        whole = " ".join(unicodedata.normalize("NFKC", name).split())
        drawn = " ".join("".join(each for each in whole if each.isprintable() and _has_shape(each)).split())
        if drawn and (drawn == whole or 2 * _letters(drawn) > _letters(whole)):
            return drawn
    return "…"


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


@lru_cache(maxsize=1024)
def _has_shape(letter: str) -> bool:
    font = font_for(letter, 20)
    shape = bytes(font.getmask(letter))
    return letter == " " or (any(shape) and shape != bytes(font.getmask(_NO_SUCH_LETTER)))
