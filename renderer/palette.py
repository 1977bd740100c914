"""One palette for each theme, so that sprites can be copied onto a board byte for byte."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from PIL import Image

from renderer.stencils import STEPS
from renderer.themes import COLOURS, Colour, Theme, mix, washed

_DIMMED = 0.42  # plainly darker, while every rank and suit can still be read


class Palette:
    def __init__(self, theme: Theme) -> None:
        c = COLOURS[theme]
        marks = (c.gold, c.hint, c.held)
        # Each pair that meets at a smooth edge needs the shades between.
        on_cards = _shades([c.paper], c.suits) + _shades([c.paper], [c.shadow], 6)
        on_table = _shades([c.felt], [c.shadow], 12) + _shades([c.shadow], [c.shelf, *marks])
        on_table += _shades([c.felt, c.shelf], [c.chalk, c.gold, c.paper], 6)
        plain = list(dict.fromkeys(on_cards + on_table))
        self._sample = Image.new("P", (1, 1))
        self._sample.putpalette(bytes(chain(*plain)))

        tints = {mark: [washed(shade, mark) for shade in on_cards] for mark in marks}
        tints[c.shadow] = [mix(shade, c.shadow, _DIMMED) for shade in on_cards]
        self.colours = list(dict.fromkeys(chain(plain, *tints.values())))
        self.rgb = bytes(chain(*self.colours))
        before = bytes(map(self.index, on_cards))
        self._washes = {
            mark: [*bytes.maketrans(before, bytes(map(self.index, shades)))] for mark, shades in tints.items()
        }

    def wash(self, board: Image.Image, area: tuple[int, int, int, int], mark: Colour) -> None:
        """Tint the cards in an area with a mark's colour, or dim them with the shadow's."""
        board.im.paste(board.im.crop(area).point(self._washes[mark], None), area)

    def index(self, colour: Colour) -> int:
        return self.colours.index(colour)

    def reduce(self, picture: Image.Image) -> Image.Image:
        """Turn a full-colour picture into one byte a pixel: the index of the nearest colour."""
        indexed = picture.convert("RGB").quantize(palette=self._sample, dither=Image.Dither.NONE)
        return Image.frombytes("L", indexed.size, indexed.tobytes())


def _shades(grounds: Sequence[Colour], inks: Sequence[Colour], steps: int = STEPS) -> list[Colour]:
    return [mix(ground, ink, step / steps) for ground in grounds for ink in inks for step in range(steps + 1)]


@cache
def palette(theme: Theme) -> Palette:
    return Palette(theme)
