"""Stencils of the four suits, the court cards' emblems and the keep.

Each is symmetrical, so only its right half is given, in a square from (-50, 0) to (50, 100).
"""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image

from bastion.engine.cards import KING, Suit
from renderer.stencils import FINE, Point, blank, curve

JACK, QUEEN = KING - 2, KING - 1

Disc = tuple[float, float, float]  # x, y, radius


@lru_cache(maxsize=32)
def pip(suit: Suit, width: int, height: int) -> Image.Image:
    """Draw a suit. Clubs have deep notches and spades a long point, so the two differ even when tiny."""
    discs: list[Disc] = []
    match suit:
        case Suit.CLUBS:
            half = [
                (0, 30),
                (6, 36),
                (5, 55),
                (20, 55),
                (20, 68),
                *curve((5, 66), (4, 82), (6, 92), (17, 100)),
            ]
            half.append((0, 100))
            discs = [(0, 21, 21), (30, 62, 20)]
        case Suit.DIAMONDS:
            half = [*curve((0, 0), (13, 19), (28, 36), (45, 50), (28, 64), (13, 81), (0, 100))]
        case Suit.HEARTS:
            half = [*curve((0, 25), (7, -5), (50, -3), (50, 31), (50, 57), (16, 74), (0, 99))]
        case Suit.SPADES:
            half = [*curve((0, 0), (11, 24), (46, 34), (46, 58), (46, 82), (16, 85), (5, 72))]
            half += [*curve((5, 72), (6, 86), (12, 95), (24, 100)), (0, 100)]
    return _mirrored(half, discs, width, height)


@lru_cache(maxsize=8)
def court(rank: int, width: int, height: int) -> Image.Image:
    """Draw a shield for the Jack, a coronet for the Queen, or a crown with a cross for the King."""
    half: list[Point]
    discs: list[Disc] = []
    if rank == JACK:
        half = [*curve((0, 2), (10, 12), (22, 15), (35, 14), (38, 60), (28, 84), (0, 100))]
    elif rank == QUEEN:
        half = [(0, 8), (11, 46), (24, 18), (27, 52), (45, 33), (32, 100), (0, 100)]
        discs = [(0, 8, 6.5), (24, 17, 6), (44, 33, 6)]
    else:
        half = [(0, 0), (4, 0), (4, 8), (11, 8), (11, 17), (4, 17), (4, 36)]
        half += [*curve((4, 36), (26, 14), (64, 34), (34, 84)), (36, 100), (0, 100)]
    return _mirrored(half, discs, width, height)


def keep(width: int, height: int) -> Image.Image:
    """Draw a gatehouse between two towers, which stands in place of the cells in a game that has none."""
    middle = [(0, 10), (3, 10), (3, 0), (9, 0), (9, 10), (12, 10), (12, 0), (18, 0), (18, 20), (15, 26)]
    tower = [(15, 52), (28, 52), (28, 46), (26, 42), (26, 26), (32, 26), (32, 34), (35, 34), (35, 26)]
    tower += [(41, 26), (41, 34), (44, 34), (44, 26), (50, 26), (50, 42), (48, 46), (48, 100), (9, 100)]
    return _mirrored([*middle, *tower, *curve((9, 80), (9, 70), (5, 66), (0, 66))], [], width, height)


def _mirrored(half: list[Point], discs: Iterable[Disc], width: int, height: int) -> Image.Image:
    stencil, draw = blank(width, height)

    def at(x: float, y: float) -> Point:
        return (x + 50) * (stencil.width - 1) / 100, y * (stencil.height - 1) / 100

    draw.polygon([at(x, y) for x, y in half], 255)
    for x, y, radius in discs:
        draw.ellipse([at(x - radius, y - radius), at(x + radius, y + radius)], 255)
    stencil.paste(255, mask=stencil.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    return stencil.reduce(FINE)
