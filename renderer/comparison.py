"""Each step of a Mini: how many got it at once, and the commonest wrong move."""

from collections.abc import Sequence

from PIL import Image

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.words import in_context, number
from renderer import png
from renderer.emblems import pip
from renderer.layout import WIDTH
from renderer.palette import palette
from renderer.stencils import paint, polygon, rounded, words
from renderer.themes import COLOURS, Theme

_MARGIN, _HEADING, _ROW = 16, 64, 76
_BAR_X, _BAR_WIDTH, _MOVE_X, _CARD_WIDTH = 60, 310, 400, 92
_ARROW = [(0, 8), (16, 8), (16, 0), (30, 12), (16, 24), (16, 16), (0, 16)]


# How many got a step at once, and its commonest wrong move with how many made that.
ComparedStep = tuple[int, tuple[Position, Move, int] | None]


def draw_comparison(steps: Sequence[ComparedStep], players: int, theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    colours = COLOURS[theme]
    picture = Image.new("RGBA", (WIDTH, _HEADING + _ROW * len(steps) + 8), colours.shelf)
    for heading, x, room in (
        (in_context("chart", "Right first time"), _BAR_X, _BAR_WIDTH),
        (in_context("chart", "Commonest miss"), _MOVE_X, WIDTH - _MOVE_X - _MARGIN),
    ):
        paint(picture, words(heading, 34, room), colours.chalk, (x, 36), "lm")
    for at, (at_once, wrong_move) in enumerate(steps):
        y = _HEADING + _ROW * at + _ROW // 2
        paint(picture, words(str(at + 1), 40), colours.chalk, (_MARGIN + 14, y))
        paint(picture, rounded(_BAR_WIDTH, 56, 8, 2), colours.felt, (_BAR_X, y), "lm")
        if at_once:
            filled = rounded(max(_BAR_WIDTH * at_once // players, 16), 56, 8)
            paint(picture, filled, colours.felt, (_BAR_X, y), "lm")
        share = words(f"{number(at_once)} / {number(players)}", 40, _BAR_WIDTH - 28)
        paint(picture, share, colours.paper, (_BAR_X + 14, y), "lm")
        if wrong_move:
            _draw_move(picture, *wrong_move, y, theme)
        else:
            paint(picture, words("–", 40), colours.chalk, (_MOVE_X, y), "lm")
    return png.encode(palette(theme).reduce(picture), palette(theme).rgb)


def _draw_move(
    picture: Image.Image, position: Position, move: Move, count: int, y: int, theme: Theme
) -> None:
    colours, x = COLOURS[theme], _MOVE_X + _CARD_WIDTH + 46
    _draw_card(picture, move.card, _MOVE_X, y, theme)
    paint(picture, polygon(30, 24, _ARROW), colours.chalk, (x - 23, y))
    if not move.goes_home and (target := position.top(move.to)):
        _draw_card(picture, target, x, y, theme)
    else:
        paint(picture, words(_empty_place(move), 36, 116), colours.paper, (x, y), "lm")
    paint(picture, words(f"×{number(count)}", 36, 80), colours.gold, (WIDTH - _MARGIN, y), "rm")


def _empty_place(move: Move) -> str:
    if move.goes_home:
        return in_context("chart", "home")
    return in_context("chart", "cell") if move.to.is_cell else in_context("chart", "column")


def _draw_card(picture: Image.Image, card: Card, x: int, y: int, theme: Theme) -> None:
    ink = COLOURS[theme].suits[card.suit]
    paint(picture, rounded(_CARD_WIDTH, 56, 8), COLOURS[theme].paper, (x, y), "lm")
    paint(picture, words(card.rank_label, 44, 42), ink, (x + 27, y))
    paint(picture, pip(card.suit, 32, 34), ink, (x + _CARD_WIDTH - 8, y), "rm")
