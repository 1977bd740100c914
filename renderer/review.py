"""A position of a reviewed game, above the graph of moves still needed across that game."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bastion.engine.position import Position
from renderer import png
from renderer.board import compose
from renderer.layout import HEIGHT, WIDTH
from renderer.marks import Marks
from renderer.palette import palette
from renderer.stencils import FINE, Point, blank, paint, rounded, words
from renderer.themes import COLOURS, Theme

_HEIGHT, _LEFT, _RIGHT, _TOP, _FLOOR = 190, 64, WIDTH - 26, 66, 170


class Graph(NamedTuple):
    title: str
    needed: Sequence[int | None]  # at each step; None once the game is lost
    mistakes: Sequence[int]  # steps
    at: int


def draw_review(position: Position, marks: Marks, theme: Theme, graph: Graph) -> bytes:
    picture = Image.new("L", (WIDTH, HEIGHT + _HEIGHT))
    picture.paste(compose(position, marks, theme))
    picture.paste(_draw_graph(graph.title, tuple(graph.needed), tuple(graph.mistakes), theme), (0, HEIGHT))
    cursor = Image.new("RGBA", (3, _FLOOR - _TOP + 24), COLOURS[theme].paper)
    x = round(_x_of(graph.at, len(graph.needed))) - 1
    picture.paste(palette(theme).reduce(cursor), (x, HEIGHT + _TOP - 16))
    return png.encode(picture, palette(theme).rgb)


def _x_of(step: int, steps: int) -> float:
    return _LEFT + (_RIGHT - _LEFT) * step / max(steps - 1, 1)


@lru_cache(maxsize=16)  # every step of a review has the same graph
def _draw_graph(
    title: str, needed: tuple[int | None, ...], mistakes: tuple[int, ...], theme: Theme
) -> Image.Image:
    colours = COLOURS[theme]
    picture = Image.new("RGBA", (WIDTH, _HEIGHT), colours.shelf)
    known = [moves for moves in needed if moves is not None]
    most = max([1, *known])
    # A lost game leaves the top of the scale.
    points = [
        (_x_of(step, len(needed)), _TOP - 8 if moves is None else _FLOOR - (_FLOOR - _TOP) * moves / most)
        for step, moves in enumerate(needed)
    ]
    line = points[: len(known) + 1]
    draw = ImageDraw.Draw(picture)
    draw.polygon([(_LEFT, _FLOOR), *line, (line[-1][0], _FLOOR)], colours.felt)
    draw.line((_LEFT, _FLOOR, _RIGHT, _FLOOR), colours.felt, 2)
    paint(picture, _line_through(line), colours.chalk, (0, 0), "lt")
    size = 20 if len(mistakes) < 25 else 10
    # Dots that would cover each other are drawn once.
    for step in {(points[step][0] // 5, points[step][1] // 5): step for step in mistakes}.values():
        if needed[step] is None:
            paint(picture, words("×", 64), colours.gold, (points[step][0], points[step][1] - 2))
        else:
            paint(picture, rounded(size, size, size // 2), colours.gold, points[step])
    paint(picture, words(title, 30, WIDTH - 32), colours.paper, (16, 25), "lm")
    for moves, y in ((most, _TOP), (0, _FLOOR)):
        paint(picture, words(str(moves), 28, _LEFT - 20), colours.chalk, (_LEFT - 16, y), "rm")
    return palette(theme).reduce(picture)


def _line_through(points: Sequence[Point]) -> Image.Image:
    stencil, draw = blank(WIDTH, _HEIGHT)
    draw.line([(x * FINE, y * FINE) for x, y in points], 255, 4 * FINE)
    return stencil.reduce(FINE)
