"""Builds the cards' art: python -m activity.tooling.art

Suits are a font and figures are bitmaps, since a browser repaints those several times faster than SVG.
"""

import json
import shutil
import subprocess
from io import BytesIO
from pathlib import Path

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-untyped]
from fontTools.pens.cu2quPen import Cu2QuPen  # type: ignore[import-untyped]
from fontTools.pens.transformPen import TransformPen  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]
from fontTools.svgLib.path import parse_path  # type: ignore[import-untyped]
from PIL import Image
from playwright.sync_api import sync_playwright

_PAGE = Path(__file__).parents[1] / "page"
_FIGURE = (246, 255)
# Each is 100 high and centred on x = 0. Overlapping shapes run the same way round, or they would cut holes.
_SUITS = {
    "♣": "M-22 22a22 22 0 0 1 44 0 22 22 0 0 1-44 0zM8 61a21 21 0 0 1 42 0 21 21 0 0 1-42 0z"
    "M-50 61a21 21 0 0 1 42 0 21 21 0 0 1-42 0z"
    "M6 36 5 54h15v14L5 66c-1 16 1 26 12 34h-34c11-8 13-18 12-34l-15 2V54h15l-1-18z",
    "♦": "M0 0c13 19 28 36 45 50-17 14-32 31-45 50-13-19-28-36-45-50C-28 36-13 19 0 0z",
    "♥": "M0 25C7-5 50-3 50 31 50 57 16 74 0 99-16 74-50 57-50 31-50-3-7-5 0 25z",
    "♠": "M0 0c11 24 46 34 46 58C46 82 16 85 5 72c1 14 7 23 19 28h-48c12-5 18-14 19-28"
    "-11 13-41 10-41-14C-46 34-11 24 0 0z",
}


def build_suit_font() -> None:
    """Each suit fills its em square."""
    names = {ord(suit): f"uni{ord(suit):X}" for suit in _SUITS}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for suit, outline in _SUITS.items():
        pen = TTGlyphPen(None)
        parse_path(outline, TransformPen(Cu2QuPen(pen, 1), (10, 0, 0, -10, 500, 1000)))
        glyphs[names[ord(suit)]] = pen.glyph()
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap(names)
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (1000, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=1000, descent=0)
    font.setupNameTable({"familyName": "Suits", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=1000, usWinAscent=1000, usWinDescent=0)
    font.setupPost()
    font.save(_PAGE / "suits.ttf")


def build_figures() -> None:
    drawings = json.loads(subprocess.check_output(["node", Path(__file__).with_name("courts.js")]))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": _FIGURE[0], "height": _FIGURE[1]}, device_scale_factor=3)
        for card, svg in drawings.items():
            page.set_content(f'<body style="margin: 0; background: #fffdf7">{svg}')
            picture = Image.open(BytesIO(page.screenshot())).resize(_FIGURE, Image.Resampling.LANCZOS)
            picture.save(_PAGE / "art" / f"{card}.webp", quality=72, method=6)


if __name__ == "__main__":
    build_suit_font()
    build_figures()
