"""A move's arrow. It keeps to the gaps between cards, so it hides no rank or suit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from renderer import sprites
from renderer.layout import CARD_HEIGHT, CARD_WIDTH, GUTTER, SHELF_Y, Box
from renderer.palette import palette
from renderer.themes import COLOURS, Colour, Theme

Corner = tuple[int, int]

_SHELF_LANE = SHELF_Y + CARD_HEIGHT + 13


def route(start: Box, end: Box, column_tops: Sequence[Box]) -> list[Corner]:
    """Return the corners of the line, which stops where the arrowhead begins."""
    if start.on_shelf or end.on_shelf:
        corners = _way_to_shelf_lane(start, end) + _way_to_shelf_lane(end, start)[::-1]
        if not end.on_shelf:  # the head needs room to point, so it lies over the card's large pip
            x, y = corners[-1]
            corners.append((x + (12 if end.middle > x else -12), y))
        return corners
    left, right = sorted((start.x, end.x))
    lane = max(top.bottom for top in column_tops if left <= top.x <= right) + 22
    return [
        (start.middle, start.bottom + 5),
        (start.middle, lane),
        (end.middle, lane),
        (end.middle, end.bottom + 8),
    ]


def _way_to_shelf_lane(box: Box, other: Box) -> list[Corner]:
    if not box.on_shelf:
        gutter = _gutter(box, other)
        return [(gutter, box.bottom - 28), (gutter, _SHELF_LANE)]
    x = box.middle
    if not other.on_shelf and abs(_gutter(other, box) - x) < 20:  # straight, rather than a tiny zigzag
        x = _gutter(other, box)
    return [(x, box.bottom), (x, _SHELF_LANE)]


def _gutter(box: Box, towards: Box) -> int:
    return box.x + CARD_WIDTH + GUTTER // 2 if towards.x > box.x else box.x - GUTTER // 2 - 1


def draw_arrow(board: Image.Image, corners: Sequence[Corner], theme: Theme, colour: Colour) -> None:
    colours, draw = COLOURS[theme], ImageDraw.Draw(board)
    for box in _strokes(corners, 4):
        draw.rectangle(box, palette(theme).index(colours.shadow))
    (from_x, from_y), (x, y) = corners[-2:]
    heading = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
    sprites.arrowhead(theme, colour, *heading).put(board, x, y)
    for box in _strokes(corners, 3):
        draw.rectangle(box, palette(theme).index(colour))


def _strokes(corners: Sequence[Corner], reach: int) -> Iterator[tuple[int, int, int, int]]:
    for ends in pairwise(corners):
        (left, top), (right, bottom) = sorted(ends)
        yield left - reach, top - reach, right + reach, bottom + reach
