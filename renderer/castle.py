"""The Journey's map: a castle with a tower for each chapter, which rises with that chapter's stars."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from math import cos, pi, sin
from typing import NamedTuple

from PIL import Image, ImageDraw

from renderer.stencils import Point, font_for
from renderer.themes import Colour, mix

# All lengths are in pixels of the finished map. It is drawn larger and reduced, for smooth edges.
WIDTH, HEIGHT = 760, 560
_FINE = 2
_GROUND, _LABELS = 452, 488
_FULL, _ROOFED = 30, 10  # stars: every level at three, and every level won

_SKY = ((24, 34, 86), (88, 86, 160), (240, 150, 128), (255, 214, 150))
_STONE, _HAZE, _DARK = (238, 222, 190), (150, 124, 160), (52, 40, 66)
_GOLD, _LIGHT, _WOOD, _PAPER = (255, 204, 64), (255, 226, 130), (128, 82, 48), (255, 253, 247)
_GRASS, _FAR_HILL, _SHELF = (38, 128, 84), (122, 104, 150), (12, 56, 44)
_ROOFS = ((206, 62, 52), (52, 96, 204), (16, 140, 110))


class _Tower(NamedTuple):
    x: float
    width: float
    tallest: float
    depth: int  # 0 stands in front of the wall; deeper ones are drawn first, and hazier


# From chapter 1 to 10. Each stands over its label.
_TOWERS = tuple(
    _Tower(47 + 74 * at, width, tallest, depth)
    for at, (width, tallest, depth) in enumerate(
        [
            (62, 130, 0),
            (54, 190, 1),
            (64, 165, 0),
            (60, 250, 1),
            (80, 300, 2),
            (72, 270, 1),
            (64, 175, 0),
            (58, 225, 1),
            (54, 160, 0),
            (64, 200, 0),
        ]
    )
)


class _Canvas:
    def __init__(self, picture: Image.Image) -> None:
        self.picture, self._draw = picture, ImageDraw.Draw(picture, "RGBA")

    def polygon(self, colour: tuple[int, ...], *points: Point) -> None:
        self._draw.polygon([(x * _FINE, y * _FINE) for x, y in points], colour)

    def box(self, colour: tuple[int, ...], left: float, top: float, right: float, bottom: float) -> None:
        self.polygon(colour, (left, top), (right, top), (right, bottom), (left, bottom))

    def oval(self, colour: tuple[int, ...], x: float, y: float, across: float, down: float = 0) -> None:
        down = down or across
        self._draw.ellipse([each * _FINE for each in (x - across, y - down, x + across, y + down)], colour)

    def arch(self, colour: Colour, x: float, bottom: float, width: float, height: float) -> None:
        self.oval(colour, x, bottom - height + width / 2, width / 2)
        self.box(colour, x - width / 2, bottom - height + width / 2, x + width / 2, bottom)

    def star(self, colour: tuple[int, ...], x: float, y: float, size: float) -> None:
        reach = [size if point % 2 == 0 else size * 0.45 for point in range(10)]
        self.polygon(
            colour, *((x + r * sin(n * pi / 5), y - r * cos(n * pi / 5)) for n, r in enumerate(reach))
        )

    def number(self, colour: Colour, x: float, y: float, number: int, size: int, anchor: str = "mm") -> None:
        self._draw.text((x * _FINE, y * _FINE), str(number), colour, font_for("0", size * _FINE), anchor)


@lru_cache(maxsize=32)
def draw_map(by_chapter: tuple[int, ...], next_chapter: int | None) -> bytes:
    """Return a PNG of the castle, with each chapter's number and stars under its tower."""
    canvas = _castle(by_chapter)
    canvas.box(_SHELF, 0, _LABELS - 8, WIDTH, HEIGHT)
    for chapter, (tower, stars) in enumerate(zip(_TOWERS, by_chapter, strict=True), start=1):
        ink = _PAPER if stars else mix(_SHELF, _PAPER, 0.55)
        if chapter == next_chapter:
            canvas.oval(_GOLD, tower.x, _LABELS + 15, 19)
        canvas.number(_SHELF if chapter == next_chapter else ink, tower.x, _LABELS + 14, chapter, 28)
        if stars:
            left = tower.x - (12 if stars < 10 else 18)
            canvas.star(_GOLD, left, _LABELS + 52, 11)
            canvas.number(_GOLD, left + 13, _LABELS + 51, stars, 26, "lm")
    file = BytesIO()
    canvas.picture.reduce(_FINE).save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=32)
def small_castle(by_chapter: tuple[int, ...], size: tuple[int, int]) -> Image.Image:
    """Return the castle alone, fitted to a size. The picture is shared, so it must not be changed."""
    scene = _castle(by_chapter).picture.crop((0, 0, WIDTH * _FINE, (_LABELS - 10) * _FINE))
    tallest = max(_height(tower, stars) for tower, stars in zip(_TOWERS, by_chapter, strict=True))
    # Spare sky is cut off before any tower is squeezed.
    rows = max(WIDTH * size[1] / size[0], tallest + 130) * _FINE
    box = (0, max(0, scene.height - rows), scene.width, scene.height)
    return scene.resize(size, Image.Resampling.BOX, box)


def _castle(by_chapter: Sequence[int]) -> _Canvas:
    canvas, total = _Canvas(_landscape().copy()), sum(by_chapter)
    for star in range(1, total // 3 + 1):
        # Steps of these irrational shares spread evenly, so no two stars touch.
        canvas.star(_LIGHT, star * 0.7549 % 1 * WIDTH, 8 + star * 0.5698 % 1 * 190, 3 + star * 7 % 4)
    towers = sorted(enumerate(zip(_TOWERS, by_chapter, strict=True)), key=lambda each: -each[1][0].depth)
    for tower, stars in zip(_TOWERS, by_chapter, strict=True):
        if stars < _FULL:
            _plan(canvas, tower)
    for is_in_front in (False, True):
        if is_in_front:
            _walls(canvas, by_chapter)
        for at, (tower, stars) in towers:
            if (tower.depth == 0) == is_in_front:
                _tower(canvas, tower, stars, _ROOFS[at % len(_ROOFS)])
    _bushes(canvas)
    return canvas


@lru_cache(maxsize=1)
def _landscape() -> Image.Image:
    stops = Image.new("RGB", (1, len(_SKY)))
    stops.putdata(_SKY)
    canvas = _Canvas(Image.new("RGB", (WIDTH * _FINE, HEIGHT * _FINE)))
    box = (0, 0.5, 1, len(_SKY) - 0.5)
    canvas.picture.paste(stops.resize((WIDTH * _FINE, _GROUND * _FINE), Image.Resampling.BILINEAR, box))
    for size, alpha in ((110, 30), (80, 50), (54, 255)):
        canvas.oval((255, 240, 196, alpha), 640, 372, size)
    for x, across, down in ((90, 260, 90), (430, 240, 58), (760, 220, 76)):
        canvas.oval(_FAR_HILL, x, _GROUND + 6, across, down)
    canvas.box(_GRASS, 0, _GROUND - 4, WIDTH, HEIGHT)
    canvas.oval(mix(_GRASS, _LIGHT, 0.15), WIDTH / 2, _GROUND + 2, 420, 14)
    return canvas.picture


def _height(tower: _Tower, stars: int) -> float:
    """The first star shows clear of the wall, and each later one adds as much as the last."""
    least = 34 if tower.depth == 0 else 74
    return least + (tower.tallest - least) * stars / _FULL if stars else 0


def _plan(canvas: _Canvas, tower: _Tower) -> None:
    """Draw a tower faintly at its full height, as the promise of what stars will build."""
    left, right, top = tower.x - tower.width / 2, tower.x + tower.width / 2, _GROUND - tower.tallest
    eaves = [(left, top), (left - 7, top), (tower.x, top - tower.width), (right + 7, top), (right, top)]
    canvas.polygon((255, 255, 255, 34), (left, _GROUND), *eaves, (right, _GROUND))


def _tower(canvas: _Canvas, tower: _Tower, stars: int, roof: Colour) -> None:
    x, half = tower.x, tower.width / 2
    stone, foot = mix(_STONE, _HAZE, 0.17 * tower.depth), _GROUND + (6 if tower.depth == 0 else 0)
    if not stars:
        for left, width, height in ((-24, 22, 12), (0, 24, 16), (-12, 20, 24)):
            canvas.box(
                mix(stone, _HAZE, height / 50), x + left, foot - height, x + left + width, foot - height + 12
            )
        return
    top, shade = _GROUND - _height(tower, stars), mix(stone, _DARK, 0.22)
    canvas.box(stone, x - half, top, x + half, foot)
    canvas.box(shade, x - half, top, x - half * 0.45, foot)
    for course, y in enumerate(range(int(foot) - 12, int(top) + 14, -17)):
        brick = x - half * 0.3 + (course * 2 % 5) * half * 0.19
        canvas.box(mix(stone, _DARK, 0.1), brick, y, brick + 12, y + 5)
    for y in range(int(top) + 48, _GROUND - 14, 50):
        canvas.arch(_DARK, x + 3, y + 2, 18, 28)
        canvas.arch(_LIGHT, x + 3, y, 13, 23)
    canvas.box((*_DARK, 70), x - half, top + 10, x + half, top + 16)
    canvas.box(mix(stone, _PAPER, 0.4), x - half - 5, top - 2, x + half + 5, top + 10)
    if stars < _ROOFED:
        _battlements(canvas, mix(stone, _PAPER, 0.4), x - half - 5, x + half + 5, top - 2)
        return
    roof, peak = _GOLD if stars == _FULL else roof, top - tower.width
    if stars >= 2 * _ROOFED:
        canvas.box(_DARK, x - 1, peak - 24, x + 1, peak + 4)
        canvas.polygon(
            _ROOFS[0] if stars == _FULL else _GOLD, (x + 1, peak - 25), (x + 28, peak - 17), (x + 1, peak - 8)
        )
    canvas.polygon(roof, (x - half - 8, top), (x, peak), (x + half + 8, top))
    canvas.polygon(mix(roof, _DARK, 0.25), (x - half - 8, top), (x, peak), (x - half * 0.35, top))


def _battlements(canvas: _Canvas, colour: Colour, left: float, right: float, bottom: float) -> None:
    teeth = round((right - left) / 22) + 1
    width = (right - left) / (2 * teeth - 1)
    for tooth in range(teeth):
        canvas.box(colour, left + 2 * tooth * width, bottom - 10, left + (2 * tooth + 1) * width, bottom)


def _walls(canvas: _Canvas, by_chapter: Sequence[int]) -> None:
    """Join the towers that have been begun. The gate is there from the start."""
    stone = mix(_STONE, _HAZE, 0.1)
    for at in range(len(_TOWERS) - 1):
        if by_chapter[at] and by_chapter[at + 1]:
            left, right = _TOWERS[at].x, _TOWERS[at + 1].x
            canvas.box(stone, left, _GROUND - 44, right, _GROUND + 2)
            canvas.box(mix(stone, _DARK, 0.14), left, _GROUND - 36, right, _GROUND - 32)
            _battlements(canvas, stone, left + 5, right - 5, _GROUND - 44)
    x = WIDTH / 2
    canvas.polygon(
        mix(_STONE, _WOOD, 0.3), (x - 20, _GROUND), (x + 20, _GROUND), (x + 44, _LABELS), (x - 44, _LABELS)
    )
    canvas.box(_STONE, x - 44, _GROUND - 68, x + 44, _GROUND + 4)
    _battlements(canvas, _STONE, x - 44, x + 44, _GROUND - 68)
    canvas.arch(_DARK, x, _GROUND + 4, 48, 58)
    canvas.arch(_WOOD, x, _GROUND + 4, 40, 54)
    canvas.box(_DARK, x - 1, _GROUND - 50, x + 1, _GROUND + 4)


def _bushes(canvas: _Canvas) -> None:
    for x, size in ((8, 16), (90, 11), (232, 14), (300, 10), (456, 12), (540, 10), (604, 14), (752, 17)):
        canvas.oval(mix(_GRASS, _SHELF, 0.45), x, _GROUND + 10, size * 1.3, size)
        canvas.oval(mix(_GRASS, _LIGHT, 0.12), x + 4, _GROUND + 5, size * 0.7, size * 0.5)
