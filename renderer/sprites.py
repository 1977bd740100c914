"""The pieces of a board, each drawn once in full colour and kept in its theme's palette."""

from enum import StrEnum, auto
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFilter

from bastion.engine.cards import Card, Suit
from bastion.engine.rules import Variant
from renderer import faces, png, table
from renderer.layout import CARD_HEIGHT, CARD_RADIUS, CARD_WIDTH
from renderer.palette import palette
from renderer.stencils import FINE, blank, cached_by_language, lay, paint, polygon, rounded, words
from renderer.themes import COLOURS, Colour, Theme, mix

_SHADE = 2  # above and below a card
_MARGIN = 8  # around a card, for its outline


class Sprite:
    """A piece of a board. Pillow's core pastes it, since `Image.paste` checks for longer than it copies."""

    def __init__(
        self, indexes: Image.Image, left: int = 0, top: int = 0, mask: Image.Image | None = None
    ) -> None:
        self._indexes, self._box = indexes.im, (left, top, left + indexes.width, top + indexes.height)
        self._mask = mask and mask.im  # cards do without, since a plain copy is much faster

    def put(self, board: Image.Image, x: int, y: int) -> None:
        left, top, right, bottom = self._box
        box = x + left, y + top, x + right, y + bottom
        if self._mask is None:
            board.im.paste(self._indexes, box)
        else:
            board.im.paste(self._indexes, box, self._mask)


class Line(StrEnum):
    SOLID = auto()
    DOUBLE = auto()
    DASHED = auto()


@cached_by_language(most=24)
def bare_table(theme: Theme, variant: Variant) -> bytes:
    return png.rows_of(palette(theme).reduce(table.table(variant, COLOURS[theme])))


@cached_by_language(most=512)
def progress(theme: Theme, cards_home: int) -> Sprite:
    picture = table.progress(cards_home, COLOURS[theme])
    return Sprite(palette(theme).reduce(picture), -picture.width // 2)


@cache
def card(theme: Theme, card: Card, goes_next: bool, on_card: bool) -> Sprite:
    return _opaque(theme, faces.card_face(card, COLOURS[theme], goes_next=goes_next), on_card)


@cache
def loose_card(theme: Theme, card: Card) -> Sprite:
    """Return a card cut out along its edge, for when anything at all may lie behind it."""
    face = Image.new("RGBA", (CARD_WIDTH + 4, CARD_HEIGHT + 4), COLOURS[theme].shadow)
    lay(face, faces.card_face(card, COLOURS[theme]), (2, 2), "lt")
    mask = rounded(*face.size, CARD_RADIUS + 2).convert("1", dither=Image.Dither.NONE)
    return Sprite(palette(theme).reduce(face), -2, -2, mask)


@lru_cache(maxsize=64)
def folded(theme: Theme, first: Card, last: Card) -> Sprite:
    return _opaque(theme, faces.folded_face(first, last, COLOURS[theme]), on_card=True)


@cache
def empty_place(theme: Theme, ground: Colour, suit: Suit | None = None) -> Sprite:
    picture = Image.new("RGBA", (CARD_WIDTH, CARD_HEIGHT), ground)
    picture.alpha_composite(faces.empty_place(COLOURS[theme], ground, suit))
    return Sprite(palette(theme).reduce(picture))


@lru_cache(maxsize=32)
def outline(theme: Theme, colour: Colour, line: Line, height: int) -> Sprite:
    stencil = Image.new("L", (CARD_WIDTH + 2 * _MARGIN, height + 2 * _MARGIN))
    # How far each line reaches beyond the card, and how thick it is.
    for reach, thickness in ((7, 3), (2, 3)) if line is Line.DOUBLE else ((5, 5),):
        band = rounded(CARD_WIDTH + 2 * reach, height + 2 * reach, CARD_RADIUS + reach, thickness)
        stencil.paste(255, (_MARGIN - reach, _MARGIN - reach), band)
    if line is Line.DASHED:
        draw = ImageDraw.Draw(stencil)
        for x in (stencil.width * 0.32, stencil.width * 0.68):
            draw.line((x, 0, x, stencil.height), 0, 11)
        for y in (stencil.height * 0.22, stencil.height * 0.5, stencil.height * 0.78):
            draw.line((0, y, stencil.width, y), 0, 11)
    return _cut_out(theme, stencil, colour, -_MARGIN, -_MARGIN)


@cache
def ring(theme: Theme, colour: Colour) -> Sprite:
    return _cut_out(theme, rounded(20, 20, 10, 5).crop((-1, -1, 21, 21)), colour, -11, -11)


@cache
def arrowhead(theme: Theme, colour: Colour, across: int, down: int) -> Sprite:
    """Draw an arrowhead, placed by the middle of its base and pointing along one axis."""
    heading = complex(across, down)
    corners = [22 + 22j + heading * corner for corner in (20, 15j, -15j)]
    return _cut_out(theme, polygon(44, 44, [(z.real, z.imag) for z in corners]), colour, -22, -22)


@cache
def cross(theme: Theme) -> Sprite:
    """Return the sign of a wrong move, placed by its middle."""
    stencil, draw = blank(44, 44)
    near, far = 11 * FINE, 33 * FINE
    for line in ((near, near, far, far), (near, far, far, near)):
        draw.line(line, 255, 7 * FINE)
    colours = COLOURS[theme]
    return _sign(theme, stencil.reduce(FINE), 44, colours.paper, colours.suits[Suit.HEARTS])


@cache
def badge(theme: Theme, text: str) -> Sprite:
    return _sign(theme, words(text, 30), 36, COLOURS[theme].shadow, COLOURS[theme].gold)


def _sign(theme: Theme, stencil: Image.Image, height: int, ink: Colour, ground: Colour) -> Sprite:
    size = (height if stencil.width == height else stencil.width + 20, height)
    picture = Image.new("RGBA", size, ground)
    paint(picture, stencil, ink, (size[0] / 2, height / 2))
    mask = rounded(*size, height // 2).convert("1", dither=Image.Dither.NONE)
    return Sprite(palette(theme).reduce(picture), -size[0] // 2, -height // 2, mask)


def _opaque(theme: Theme, face: Image.Image, on_card: bool) -> Sprite:
    """Return a card with its shadow, and with what lies behind it already showing round its corners."""
    colours = COLOURS[theme]
    picture = Image.new(
        "RGBA", (CARD_WIDTH, CARD_HEIGHT + 2 * _SHADE), mix(colours.felt, colours.shadow, 0.5)
    )
    if on_card:
        picture.paste(mix(colours.paper, colours.shadow, 1 / 3), (0, 0, CARD_WIDTH, 2 * CARD_RADIUS))
        edge = mix(colours.paper, colours.shadow, 2 / 3)
        paint(picture, rounded(CARD_WIDTH + 2, CARD_HEIGHT // 2, CARD_RADIUS + 1), edge, (-1, 1), "lt")
    lay(picture, face, (0, _SHADE), "lt")
    top = 0 if on_card else _SHADE
    return Sprite(palette(theme).reduce(picture.crop((0, top, *picture.size))), 0, top - _SHADE)


def _cut_out(theme: Theme, stencil: Image.Image, colour: Colour, left: int, top: int) -> Sprite:
    """Return a mark with a dark rim, so that it shows on cards as well as on felt."""
    picture = Image.new("RGBA", stencil.size, COLOURS[theme].shadow)
    paint(picture, stencil, colour, (0, 0), "lt")
    mask = stencil.filter(ImageFilter.MaxFilter(3)).convert("1", dither=Image.Dither.NONE)
    return Sprite(palette(theme).reduce(picture), left, top, mask)
