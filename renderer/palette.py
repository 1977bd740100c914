"""One palette for each theme, so that sprites can be copied onto a board byte for byte."""

from functools import cache

from PIL import Image

from renderer.themes import COLOURS, Colour, Theme, mix


class Palette:
    def __init__(self, theme: Theme) -> None:
        c = COLOURS[theme]
        # Each pair that meets at a smooth edge needs a few shades between. Fewer compress better.
        blends = [(ink, c.paper, 5) for ink in c.suits]
        blends += [(mark, c.shadow, 4) for mark in (c.gold, c.hint, c.held)]
        blends += [(ground, ink, 6) for ground in (c.felt, c.shelf) for ink in (c.chalk, c.gold)]
        blends += [(c.felt, c.shadow, 20), (c.shelf, c.shadow, 4), (c.paper, c.shadow, 8)]
        shades = (mix(a, b, step / steps) for a, b, steps in blends for step in range(steps + 1))
        self.colours = list(dict.fromkeys(shades))
        self.rgb = bytes(channel for colour in self.colours for channel in colour)
        self._sample = Image.new("P", (1, 1))
        self._sample.putpalette(self.rgb)

    def index(self, colour: Colour) -> int:
        return self.colours.index(colour)

    def reduce(self, picture: Image.Image) -> Image.Image:
        """A full-colour picture as one byte a pixel: the index of the nearest colour."""
        indexed = picture.convert("RGB").quantize(palette=self._sample, dither=Image.Dither.NONE)
        # As plain bytes, because Pillow gives every palette image a large lookup table of its own.
        return Image.frombytes("L", indexed.size, indexed.tobytes())


@cache
def palette(theme: Theme) -> Palette:
    return Palette(theme)
