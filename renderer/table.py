"""The bare table, in full colour: a felt castle wall with a numbered battlement over each column."""

from PIL import Image, ImageDraw

from bastion.engine.rules import Variant
from bastion.words import _
from bastion.words.moves import game_name
from renderer.emblems import keep
from renderer.layout import (
    BATTLEMENTS_Y,
    CARD_HEIGHT,
    CARD_WIDTH,
    CELL_X,
    COLUMN_X,
    COLUMN_Y,
    HEIGHT,
    SHELF_Y,
    TITLE_X,
    WIDTH,
)
from renderer.stencils import paint, rounded, words
from renderer.themes import Colours, mix

_STONE_WIDTH, _STONE_HEIGHT = 76, 38
_TITLE_WIDTH = 216  # between the cells and the foundations


def table(variant: Variant, colours: Colours, *, numbered: bool = True) -> Image.Image:
    picture = _wall(colours)
    for number, x in enumerate(COLUMN_X, 1):
        middle = x + CARD_WIDTH / 2
        paint(picture, rounded(50, 40, 5), colours.felt, (middle, BATTLEMENTS_Y), "mt")
        if numbered:
            paint(picture, words(str(number), 30), colours.chalk, (middle, BATTLEMENTS_Y + 16))
    for letter, x in zip("ab"[: variant.rules.cells], CELL_X, strict=False):
        paint(picture, words(letter, 36), colours.chalk, (x - 18, SHELF_Y + CARD_HEIGHT / 2))
    if not variant.rules.cells:
        paint(picture, keep(132, 88), colours.felt, (112, SHELF_Y + CARD_HEIGHT / 2))
    paint(
        picture, words(game_name(variant).upper(), 40, _TITLE_WIDTH), colours.chalk, (TITLE_X, SHELF_Y + 20)
    )
    return picture


def progress(cards_home: int, colours: Colours) -> Image.Image:
    """Draw the bar and the count under the title."""
    picture = Image.new("RGBA", (160, 48), colours.shelf)
    paint(picture, rounded(160, 8, 4), colours.felt, (0, 0), "lt")
    if cards_home:
        paint(picture, rounded(4 + 3 * cards_home, 8, 4), colours.gold, (0, 0), "lt")
    paint(picture, words(_("{cards} of 52 home", cards=cards_home), 26, 160), colours.chalk, (80, 30))
    return picture


def _wall(colours: Colours) -> Image.Image:
    """Draw felt that darkens into courses of stone at the foot. Flat colours keep the file small."""
    picture = Image.new("RGBA", (WIDTH, HEIGHT), colours.shelf)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((0, COLUMN_Y - 10, WIDTH, HEIGHT), colours.felt)
    for course, y in enumerate(range(HEIGHT - 4 * _STONE_HEIGHT, HEIGHT, _STONE_HEIGHT)):
        stone, mortar = (mix(colours.felt, colours.shadow, (course + deeper) / 12) for deeper in (0, 2))
        draw.rectangle((0, y, WIDTH, HEIGHT), stone)
        draw.line((0, y, WIDTH, y), mortar, 2)
        for x in range(-1 - course % 2 * _STONE_WIDTH // 2, WIDTH - 1, _STONE_WIDTH):
            draw.line((x, y, x, HEIGHT), mortar, 2)
    return picture
