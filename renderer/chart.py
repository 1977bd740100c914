"""A bar chart of a player's moves against par."""

from collections.abc import Sequence
from statistics import median_low
from typing import NamedTuple

from PIL import Image, ImageDraw

from bastion.words import in_context
from renderer import png
from renderer.layout import WIDTH
from renderer.palette import palette
from renderer.stencils import paint, words
from renderer.themes import COLOURS, Theme

MOST_GAMES = 20

_THEME = Theme.FOUR_COLOUR
_COLOURS = COLOURS[_THEME]
_HEIGHT, _MARGIN, _FLOOR, _TALLEST = 470, 16, 418, 284


class ChartGame(NamedTuple):
    moves: int
    par: int
    aided: bool


def draw_chart(games: Sequence[ChartGame]) -> bytes:
    """Return a PNG of the last 20 wins, oldest first."""
    if not games:
        raise ValueError("A chart needs at least one win.")
    games = games[-MOST_GAMES:]
    picture = Image.new("RGBA", (WIDTH, _HEIGHT), _COLOURS.shelf)
    _draw_key(picture)
    pitch = min(110, (WIDTH - 2 * _MARGIN) // len(games))
    left, ceiling = (WIDTH - pitch * len(games)) // 2, chart_ceiling(games)
    for number, game in enumerate(games):
        _draw_game(picture, game, left + number * pitch + pitch // 2, pitch, ceiling)
    picture.paste(_COLOURS.chalk, (_MARGIN, _FLOOR, WIDTH - _MARGIN, _FLOOR + 2))
    if len(games) > 1:
        end = WIDTH // 2 - left - 8
        paint(
            picture,
            words(in_context("chart", "Oldest"), 30, end),
            _COLOURS.chalk,
            (left + 4, _FLOOR + 26),
            "lm",
        )
        paint(
            picture,
            words(in_context("chart", "Latest"), 30, end),
            _COLOURS.chalk,
            (WIDTH - left - 4, _FLOOR + 26),
            "rm",
        )
    return png.encode(palette(_THEME).reduce(picture), palette(_THEME).rgb)


def chart_ceiling(games: Sequence[ChartGame]) -> int:
    """Return the moves that a full bar stands for. A freak game is cut short, so the rest show."""
    highest_par = max(game.par for game in games)
    limit = max(3 * highest_par, 2 * median_low(game.moves for game in games))
    return max(1, highest_par, *(game.moves if game.moves <= limit else limit * 3 // 4 for game in games))


def _draw_key(picture: Image.Image) -> None:
    paint(
        picture, words(in_context("chart", "Moves against par"), 40, 344), _COLOURS.paper, (_MARGIN, 36), "lm"
    )
    _draw_bar(picture, (376, 22, 402, 50), aided=False)
    _draw_bar(picture, (520, 22, 546, 50), aided=True)
    _draw_par(picture, 660, 692, 36)
    for text, x, room in (
        (in_context("chart", "Moves"), 412, 98),
        (in_context("chart", "With help"), 556, 94),
        (in_context("chart", "Par"), 702, 50),
    ):
        paint(picture, words(text, 30, room), _COLOURS.chalk, (x, 36), "lm")


def _draw_game(picture: Image.Image, game: ChartGame, x: int, pitch: int, ceiling: int) -> None:
    half = pitch * 35 // 100
    top = _FLOOR - max(2, _TALLEST * min(game.moves, ceiling) // ceiling)
    par = _FLOOR - _TALLEST * game.par // ceiling
    if game.moves > ceiling:
        top -= 14
    _draw_bar(picture, (x - half, top, x + half, _FLOOR), aided=game.aided)
    if game.moves > ceiling:
        ImageDraw.Draw(picture).line((x - half - 3, top + 32, x + half + 3, top + 20), _COLOURS.shelf, 10)
    _draw_par(picture, x - half - 3, x + half + 3, par)
    count = words(str(game.moves), 28 if pitch < 50 else 36, pitch - 2)
    paint(picture, count, _COLOURS.paper, (x, min(top, par) - 3), "mb")


def _draw_bar(picture: Image.Image, box: tuple[int, int, int, int], *, aided: bool) -> None:
    ImageDraw.Draw(picture).rectangle(box, None if aided else _COLOURS.chalk, _COLOURS.chalk, 3)


def _draw_par(picture: Image.Image, left: int, right: int, y: int) -> None:
    ImageDraw.Draw(picture).rectangle((left - 2, y - 5, right + 2, y + 5), _COLOURS.gold, _COLOURS.shelf, 2)
