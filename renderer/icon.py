"""The application's icon, which is also the bot's avatar."""

import io

from PIL import Image

from bastion.engine.cards import Suit
from renderer import emblems
from renderer.stencils import paint, polygon
from renderer.themes import COLOURS, Theme

_SIZE = 512


def draw_icon() -> bytes:
    """Draw a tower made from a playing card. It fits the circle that Discord cuts, and reads at 24 px."""
    colours = COLOURS[Theme.CLASSIC]
    icon = Image.new("RGBA", (_SIZE, _SIZE), colours.felt)
    left = [(0, 0), (64, 0), (64, 48), (102, 48), (102, 0)]
    right = [(268 - x, y) for x, y in reversed(left)]
    outline = [*left, *right, (268, 96), (246, 122), (246, 336), (22, 336), (22, 122), (0, 96)]
    tower = polygon(268, 336, outline)
    paint(icon, tower, colours.shelf, (_SIZE / 2 + 10, _SIZE / 2 + 14))
    paint(icon, tower, colours.paper, (_SIZE / 2, _SIZE / 2 + 2))
    paint(icon, emblems.pip(Suit.HEARTS, 164, 156), colours.suits[2], (_SIZE / 2, _SIZE / 2 + 46))
    file = io.BytesIO()
    icon.convert("RGB").save(file, "PNG")
    return file.getvalue()
