"""A page of a ranking: each player's place, name, squares and score."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from renderer import png
from renderer.layout import WIDTH
from renderer.stencils import font_for, lay, paint, polygon, rounded, words
from renderer.themes import COLOURS, Theme

_COLOURS = COLOURS[Theme.FOUR_COLOUR]
_MARGIN, _HEADING, _LETTERS = 16, 44, 38
_MOST_HEIGHT, _TALLEST_ROW = 655, 64  # so that the message fits a phone
_NAME_X, _SCORE_WIDTH, _SQUARE, _SQUARE_STEP, _NOTE_WIDTH = 104, 116, 32, 36, 120
_CROWN = [(0, 6), (11, 17), (22, 0), (33, 17), (44, 6), (39, 32), (5, 32)]
# Each has a sign too, for those who cannot tell the colours apart.
_SQUARES = {
    "🟩": ((96, 192, 96), ""),
    "🟨": (_COLOURS.gold, "!"),
    "🟥": ((244, 92, 84), "×"),
    "🟦": ((96, 176, 244), "?"),
}
_NO_SUCH_LETTER = "\U0010ffff"

_words = lru_cache(maxsize=128)(words)  # a server's players ask for the same names and numbers


class StandingsRow(NamedTuple):
    place: int
    names: Sequence[str]  # best first; the rest are for when the fonts cannot draw that one
    score: str
    squares: str = ""  # as emoji
    note: str = ""  # before the score
    is_own: bool = False


def draw_standings(rows: Sequence[StandingsRow], heading: str, legend: str = "") -> bytes:
    """Return a PNG of the rows, with a heading above their scores and a legend above their names."""
    step = min((_MOST_HEIGHT - _HEADING) // len(rows), _TALLEST_ROW)
    picture = Image.new("RGBA", (WIDTH, _HEADING + step * len(rows)), _COLOURS.shelf)
    paint(picture, _words(heading, 32, 300), _COLOURS.chalk, (WIDTH - _MARGIN, _HEADING // 2 + 2), "rm")
    if legend:
        paint(picture, _words(legend, 32, 320), _COLOURS.chalk, (_NAME_X, _HEADING // 2 + 2), "lm")
    for at, row in enumerate(rows):
        _draw_row(picture, row, _HEADING + step * at + step // 2, step)
    reduced = picture.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    return png.encode(
        Image.frombytes("L", reduced.size, reduced.tobytes()), bytes(reduced.getpalette() or ())
    )


def _draw_row(picture: Image.Image, row: StandingsRow, y: int, height: int) -> None:
    colour = _COLOURS.gold if row.place == 1 else _COLOURS.paper
    if row.is_own:
        paint(picture, rounded(WIDTH - 12, height - 2, 8), _COLOURS.felt, (6, y), "lm")
    mark = polygon(44, 32, _CROWN) if row.place == 1 else _words(str(row.place), _LETTERS, 80)
    paint(picture, mark, colour, (_NAME_X // 2, y))
    paint(picture, _words(row.score, _LETTERS, _SCORE_WIDTH - 8), colour, (WIDTH - _MARGIN, y), "rm")
    right = WIDTH - _MARGIN - (_SCORE_WIDTH // 2 if row.squares else _SCORE_WIDTH)
    if row.note:
        paint(picture, _words(row.note, 32, _NOTE_WIDTH - 8), _COLOURS.chalk, (right, y), "rm")
    left = right - _SQUARE_STEP * len(row.squares) - _NOTE_WIDTH * bool(row.note)
    for at, square in enumerate(row.squares):
        lay(picture, _square(square), (left + _SQUARE_STEP * at, y), "lm")
    name = _cut(drawn_name(row.names), left - _NAME_X - 12)
    paint(picture, _words(name, _LETTERS), colour, (_NAME_X, y), "lm")


@lru_cache(maxsize=len(_SQUARES))
def _square(emoji: str) -> Image.Image:
    (fill, sign), middle = _SQUARES[emoji], (_SQUARE // 2, _SQUARE // 2)
    tile = Image.new("RGBA", (_SQUARE, _SQUARE))
    paint(tile, rounded(_SQUARE, _SQUARE, 6), fill, middle)
    if sign:
        paint(tile, _words(sign, 26), _COLOURS.shadow, middle)
    return tile


def _cut(name: str, room: int) -> str:
    while len(name) > 1 and font_for(name, _LETTERS).getlength(name) > room:
        name = name.removesuffix("…")[:-1] + "…"
    return name


def drawn_name(names: Sequence[str]) -> str:
    """Choose the first name that can still be recognised without the characters that the fonts lack."""
    for name in names:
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
