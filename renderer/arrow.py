"""The hint's arrow. It keeps to the gaps between cards, so it hides no rank or suit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from renderer import sprites
from renderer.layout import CARD_HEIGHT, CARD_WIDTH, GUTTER, SHELF_Y, Box
from renderer.palette import palette
from renderer.themes import COLOURS, Theme

Corner = tuple[int, int]

_SHELF_LANE = SHELF_Y + CARD_HEIGHT + 13


def route(start: Box, end: Box, column_tops: Sequence[Box]) -> list[Corner]:
    """The corners of the line, which stops where the arrowhead begins."""
    if SHELF_Y in (start.y, end.y):
        return _to_shelf_lane(start, end, 0) + _to_shelf_lane(end, start, 4)[::-1]
    left, right = sorted((start.x, end.x))
    lane = max(top.bottom for top in column_tops if left <= top.x <= right) + 22
    return [
        (start.middle, start.bottom + 3),
        (start.middle, lane),
        (end.middle, lane),
        (end.middle, end.bottom + 8),
    ]


def _to_shelf_lane(box: Box, other: Box, inset: int) -> list[Corner]:
    if box.y == SHELF_Y:
        return [(box.middle, box.bottom + 3 - inset), (box.middle, _SHELF_LANE)]
    side = 1 if other.x > box.x else -1
    gutter, y = box.middle + side * (CARD_WIDTH + GUTTER) // 2, box.bottom - 28
    return [(gutter - side * (1 + 3 * inset), y), (gutter, y), (gutter, _SHELF_LANE)]


def draw_arrow(board: Image.Image, corners: Sequence[Corner], theme: Theme) -> None:
    colours, draw = COLOURS[theme], ImageDraw.Draw(board)
    for box in _strokes(corners, 4):
        draw.rounded_rectangle(box, 4, palette(theme).index(colours.shadow))
    (from_x, from_y), (x, y) = corners[-2:]
    heading = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
    sprites.arrowhead(theme, colours.hint, *heading).put(board, x, y)
    for box in _strokes(corners, 3):
        draw.rounded_rectangle(box, 3, palette(theme).index(colours.hint))


def _strokes(corners: Sequence[Corner], reach: int) -> Iterator[tuple[int, int, int, int]]:
    for ends in pairwise(corners):
        (left, top), (right, bottom) = sorted(ends)
        yield left - reach, top - reach, right + reach, bottom + reach
