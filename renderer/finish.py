"""The board of a won game."""

import cmath
import math

from PIL import Image

from bastion.engine.cards import KING, Card, Suit
from bastion.engine.rules import Variant
from bastion.words import _
from renderer.emblems import pip
from renderer.faces import card_face, empty_place
from renderer.layout import (
    BATTLEMENTS_Y,
    CARD_HEIGHT,
    CARD_RADIUS,
    CARD_WIDTH,
    CELL_X,
    COLUMN_X,
    COLUMN_Y,
    HEIGHT,
    HOME_X,
    PROGRESS_Y,
    SHELF_Y,
    TITLE_X,
    WIDTH,
)
from renderer.palette import palette
from renderer.stencils import cached_by_language, lay, paint, polygon, rounded, words
from renderer.table import progress, table
from renderer.themes import COLOURS, Colours, Theme, mix

# How far from the middle, how far down, and how large.
_SPARKLES = (
    (322, 222, 44),
    (250, 198, 18),
    (350, 290, 20),
    (286, 262, 14),
    (196, 504, 34),
    (262, 532, 18),
    (96, 332, 18),
)


@cached_by_language(most=8)
def finish(theme: Theme, variant: Variant, height: int) -> Image.Image:
    colours = COLOURS[theme]
    picture = table(variant, colours, numbered=False).crop((0, 0, WIDTH, height))
    lay(picture, progress(52, colours), (TITLE_X, PROGRESS_Y), "mt")
    for x in CELL_X[: variant.rules.cells]:
        lay(picture, empty_place(colours, colours.shelf), (x, SHELF_Y), "lt")
    for suit, x in zip(Suit, HOME_X, strict=True):
        lay(picture, card_face(Card.of(KING, suit), colours), (x, SHELF_Y), "lt")
    for x in COLUMN_X:
        paint(picture, _star(26), colours.gold, (x + CARD_WIDTH / 2, BATTLEMENTS_Y + 18))
    scale = (height - COLUMN_Y) / (HEIGHT - COLUMN_Y)
    cheer = _cheer(colours).resize((round(WIDTH * scale), height - COLUMN_Y), Image.Resampling.BOX)
    lay(picture, cheer, (WIDTH / 2, COLUMN_Y), "mt")
    return palette(theme).reduce(picture)


def _cheer(colours: Colours) -> Image.Image:
    """Draw what takes the place of the columns, at the size of a whole game's."""
    picture = Image.new("RGBA", (WIDTH, HEIGHT))
    for x, y, size in _SPARKLES:
        for side in (-1, 1):
            paint(
                picture, _star(size), colours.gold if size > 20 else colours.chalk, (WIDTH / 2 + side * x, y)
            )
    _arch_of_cards(picture, colours)
    cheer = words(_("You won!"), 104, 420)
    paint(picture, cheer, colours.shadow, (WIDTH / 2, 425))
    paint(picture, cheer, colours.gold, (WIDTH / 2, 420))
    for suit in Suit:
        paint(picture, pip(suit, 36, 38), colours.gold, (WIDTH / 2 + (suit - 1.5) * 62, 508))
    return picture.crop((0, COLUMN_Y, WIDTH, HEIGHT))


def _star(size: int) -> Image.Image:
    tips = [cmath.rect(0.42 if turn % 2 else 1, (turn / 5 - 0.5) * math.pi) for turn in range(10)]
    return polygon(size, size, [((1 + tip.real) * size / 2, (1 + tip.imag) * size / 2) for tip in tips])


def _arch_of_cards(picture: Image.Image, colours: Colours) -> None:
    for rank in range(1, KING + 1):
        card = Image.new("RGBA", (CARD_WIDTH + 8, CARD_HEIGHT + 8))
        middle = (card.width / 2, card.height / 2)
        edge = mix(colours.felt, colours.shadow, 0.6)
        paint(card, rounded(CARD_WIDTH + 4, CARD_HEIGHT + 4, CARD_RADIUS + 2), edge, middle)
        lay(card, card_face(Card.of(rank, rank % 4), colours), middle)
        lean = math.radians((rank - 7) * 11)
        card = card.rotate(-math.degrees(lean), Image.Resampling.BICUBIC, expand=True)
        lay(picture, card, (WIDTH / 2 + 335 * math.sin(lean), 565 - 335 * math.cos(lean)))
