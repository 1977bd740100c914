"""The colours of each card style."""

from enum import StrEnum
from typing import NamedTuple

Colour = tuple[int, int, int]


class Theme(StrEnum):
    FOUR_COLOUR = "four-colour"
    CLASSIC = "classic"
    HIGH_CONTRAST = "high-contrast"


class Colours(NamedTuple):
    suits: tuple[Colour, Colour, Colour, Colour]  # clubs, diamonds, hearts, spades
    paper: Colour = (255, 253, 247)
    felt: Colour = (24, 104, 76)
    shelf: Colour = (12, 56, 44)  # behind the cells and the foundations
    shadow: Colour = (6, 28, 22)
    chalk: Colour = (214, 238, 222)  # words and empty places
    gold: Colour = (255, 204, 64)  # the last move, and the win
    hint: Colour = (255, 148, 224)
    held: Colour = (64, 224, 255)


COLOURS = {
    Theme.FOUR_COLOUR: Colours(suits=((0, 124, 96), (20, 52, 232), (204, 24, 0), (22, 22, 28))),
    Theme.CLASSIC: Colours(suits=((22, 22, 28), (204, 24, 0), (204, 24, 0), (22, 22, 28))),
    Theme.HIGH_CONTRAST: Colours(
        suits=((0, 100, 80), (20, 8, 216), (176, 12, 0), (0, 0, 0)),
        paper=(255, 255, 255),
        felt=(44, 46, 54),
        shelf=(16, 16, 20),
        shadow=(0, 0, 0),
        chalk=(255, 255, 255),
        gold=(255, 224, 0),
    ),
}


def washed(colour: Colour, mark: Colour) -> Colour:
    """Tint a colour as a highlighter pen would. Ink darkens more than paper, to keep its contrast."""
    tint = mix((255, 255, 255), mark, 0.3)
    red, green, blue = (round((a / 255) ** 1.5 * b) for a, b in zip(colour, tint, strict=True))
    return red, green, blue


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """Blend a share of `other` into `base`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
