"""Smooth-edged stencils of words and plain shapes, and painting through them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, wraps
from importlib.resources import files
from io import BytesIO
from typing import TypeVar, cast

from PIL import Image, ImageDraw, ImageFont

from bastion.words import language
from renderer.themes import Colour

Point = tuple[float, float]
_Drawing = TypeVar("_Drawing", bound=Callable[..., object])

# Pillow's shapes have jagged edges, so they are cut this many times too large and then reduced.
FINE = 4
# An edge fades in this many steps. More would look no smoother, and the PNG would be larger and slower.
STEPS = 2
_STEPPED = [round(level * STEPS / 255) * 255 // STEPS for level in range(256)]


def cached_by_language(most: int) -> Callable[[_Drawing], _Drawing]:
    """Cache a drawing that has words in it, for each language separately."""

    def decorate(draw: _Drawing) -> _Drawing:
        @lru_cache(maxsize=most)
        def in_language(language: str, /, *arguments: Hashable, **named: Hashable) -> object:
            return draw(*arguments, **named)

        return cast(_Drawing, wraps(draw)(lambda *each, **named: in_language(language(), *each, **named)))

    return decorate


def paint(picture: Image.Image, stencil: Image.Image, colour: Colour, at: Point, anchor: str = "mm") -> None:
    """Paint on an RGBA picture. The anchor is left, middle or right, then top, middle or bottom."""
    layer = Image.new("RGBA", stencil.size, colour)
    layer.putalpha(stencil.point(_STEPPED))
    lay(picture, layer, at, anchor)


def lay(picture: Image.Image, layer: Image.Image, at: Point, anchor: str = "mm") -> None:
    x = at[0] - layer.width * "lmr".index(anchor[0]) / 2
    y = at[1] - layer.height * "tmb".index(anchor[1]) / 2
    picture.alpha_composite(layer, (int(x), int(y)))


def blank(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """Make an oversized stencil to draw on, which `reduce(FINE)` finishes."""
    stencil = Image.new("L", (width * FINE, height * FINE))
    return stencil, ImageDraw.Draw(stencil)


def words(text: str, size: int, widest: int | None = None) -> Image.Image:
    """Make a stencil of text. All of one size are equally tall, with capitals centred, so words line up."""
    font = font_for(text, size * FINE)
    left, _, right, _ = font.getbbox(text)
    stencil, draw = blank(int(right - left) // FINE + 1, size + size // 8 * 2)
    draw.text((-left, (stencil.height + size * FINE * 0.7) // 2), text, 255, font, anchor="ls")
    width = stencil.width // FINE
    return stencil.resize((min(width, widest or width), stencil.height // FINE), Image.Resampling.BOX)


@lru_cache(maxsize=32)
def rounded(width: int, height: int, radius: int, line: int = 0) -> Image.Image:
    """Make a stencil of a rounded rectangle: filled, or only a line around it."""
    stencil, draw = blank(width, height)
    box = (0, 0, stencil.width - 1, stencil.height - 1)
    draw.rounded_rectangle(box, radius * FINE, None if line else 255, 255, line * FINE)
    return stencil.reduce(FINE)


def polygon(width: int, height: int, corners: Sequence[Point]) -> Image.Image:
    stencil, draw = blank(width, height)
    draw.polygon([(x * FINE, y * FINE) for x, y in corners], 255)
    return stencil.reduce(FINE)


def curve(*points: Point) -> Iterator[Point]:
    """List points along joined cubic Bézier curves, given a start, then two handles and an end for each."""
    for first in range(0, len(points) - 1, 3):
        a, b, c, d = (complex(*point) for point in points[first : first + 4])
        for step in range(17):
            t = step / 16
            at = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + 3 * (1 - t) * t**2 * c + t**3 * d
            yield at.real, at.imag


def font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    """Choose Barlow for the letters of western Europe, and Fira, which is much like it, for the rest."""
    is_western = all(letter <= "ÿ" or letter in "Œœ–—‘’“”„…" for letter in text)
    return _font("BarlowSemiCondensed-Bold.ttf" if is_western else "FiraSansCondensed-Bold.ttf", size)


@lru_cache(maxsize=8)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont:
    file = files("renderer") / "font" / name
    # The basic layout is in every build of Pillow, so a picture is the same on every machine.
    return ImageFont.truetype(BytesIO(file.read_bytes()), size, layout_engine=ImageFont.Layout.BASIC)
