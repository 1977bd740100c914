"""The picture that teaches the rules."""

from PIL import Image

from bastion.engine.cards import Card, Suit
from bastion.words import _, in_context
from renderer import png
from renderer.faces import card_face, empty_place
from renderer.layout import CARD_HEIGHT, CARD_RADIUS, CARD_WIDTH, HEIGHT, WIDTH
from renderer.palette import palette
from renderer.stencils import Point, cached_by_language, lay, paint, polygon, rounded, words
from renderer.themes import COLOURS, Colours, Theme

_PANEL_WIDTH, _PANEL_HEIGHT, _GAP = 365, 245, 10
_MIDDLE, _CARDS_Y = _PANEL_WIDTH / 2, 166


@cached_by_language(most=18)
def draw_rules(theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    """Return a PNG of four panels, one for each place that a card can go."""
    colours = COLOURS[theme]
    picture = Image.new("RGBA", (WIDTH, HEIGHT), colours.shelf)
    heading = words(_("Move one top card at a time. Get all 52 home."), 36, WIDTH - 2 * _GAP)
    paint(picture, heading, colours.chalk, (WIDTH / 2, 31))
    for number, panel in enumerate((_home, _build, _cell, _empty_column)):
        row, column = divmod(number, 2)
        at = (_GAP + column * (_PANEL_WIDTH + _GAP), 60 + row * (_PANEL_HEIGHT + _GAP))
        lay(picture, panel(colours).picture, at, "lt")
    return png.encode(palette(theme).reduce(picture), palette(theme).rgb)


class _Panel:
    def __init__(self, colours: Colours, title: str, rule: str) -> None:
        self.colours = colours
        self.picture = Image.new("RGBA", (_PANEL_WIDTH, _PANEL_HEIGHT))
        paint(self.picture, rounded(_PANEL_WIDTH, _PANEL_HEIGHT, 14), colours.felt, (0, 0), "lt")
        paint(self.picture, words(title, 40, _PANEL_WIDTH - 20), colours.gold, (_MIDDLE, 30))
        paint(self.picture, words(rule, 32, _PANEL_WIDTH - 20), colours.paper, (_MIDDLE, 70))

    def card(self, text: str, x: float, y: float = _CARDS_Y) -> None:
        edge = rounded(CARD_WIDTH + 2, CARD_HEIGHT + 2, CARD_RADIUS + 1)
        paint(self.picture, edge, self.colours.shadow, (x, y))
        lay(self.picture, card_face(Card.parse(text), self.colours), (x, y))

    def empty(self, x: float, suit: Suit | None = None) -> None:
        lay(self.picture, empty_place(self.colours, self.colours.felt, suit), (x, _CARDS_Y))

    def arrow(self, x: float, *, leftwards: bool = False) -> None:
        corners: list[Point] = [(0, 11), (20, 11), (20, 0), (40, 16), (20, 32), (20, 21), (0, 21)]
        stencil = polygon(40, 32, corners)
        paint(self.picture, stencil.rotate(180 * leftwards), self.colours.gold, (x, _CARDS_Y))

    def label(self, text: str, x: float) -> None:
        paint(self.picture, words(text, 36), self.colours.chalk, (x, _CARDS_Y))


def _home(colours: Colours) -> _Panel:
    panel = _Panel(colours, in_context("a rule's heading", "Home"), _("By suit, from Ace to King"))
    for card, x in (("AH", 50), ("2H", 124), ("3H", 198), ("KH", 315)):
        panel.card(card, x)
    panel.label("…", 257)
    return panel


def _build(colours: Colours) -> _Panel:
    panel = _Panel(colours, in_context("a rule's heading", "Build"), _("Same suit, one up or down"))
    for card, x in (("6C", 54), ("7C", _MIDDLE), ("8C", 311)):
        panel.card(card, x)
    panel.arrow(118)
    panel.arrow(247, leftwards=True)
    return panel


def _cell(colours: Colours) -> _Panel:
    panel = _Panel(colours, in_context("a rule's heading", "Cells"), _("Each holds any one card"))
    panel.card("QD", 72)
    panel.arrow(143)
    for letter, x in (("a", 214), ("b", 294)):
        panel.empty(x)
        panel.label(letter, x)
    return panel


def _empty_column(colours: Colours) -> _Panel:
    panel = _Panel(colours, in_context("a rule's heading", "Empty column"), _("Takes any card"))
    panel.card("4H", 108, _CARDS_Y - 20)
    panel.card("9S", 108, _CARDS_Y + 20)
    panel.arrow(_MIDDLE)
    panel.empty(257)
    return panel
