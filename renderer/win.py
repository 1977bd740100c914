"""A win as a GIF that plays once: the last cards go home, and it rests on the finished board."""

from collections.abc import Iterator
from dataclasses import replace

from PIL import Image

from bastion.engine.cards import Card
from bastion.engine.moves import Place
from bastion.engine.position import Position
from renderer import sprites
from renderer.board import compose
from renderer.gif import END, UNCHANGED, first_frame, later_frame
from renderer.layout import BATTLEMENTS_Y, CARD_HEIGHT, CARD_WIDTH, PROGRESS_Y, TITLE_X, Box, Layout
from renderer.marks import Marks
from renderer.stencils import cached_by_language
from renderer.themes import Theme

LastCards = tuple[tuple[Card, Place], ...]  # in the order that they went home, each with the place it left
_Area = tuple[int, int, int, int]  # left, top, right, bottom

_FIRST_HOLD, _STEP, _LANDED = 400, 60, 90  # milliseconds
_FLIGHT = (0.3, 0.7)  # how far along a card is in each step
_EDGE = 3  # a card's rim and shadow reach this far beyond it
_PROGRESS = (TITLE_X - 80, PROGRESS_Y, TITLE_X + 80, PROGRESS_Y + 48)


@cached_by_language(most=16)  # everyone's Mini ends in one of a few ways
def draw_win(won: Position, last_cards: LastCards, tallest: int | None, theme: Theme) -> bytes:
    marks, position = Marks(tallest=tallest), won
    for card, origin in reversed(last_cards):
        position = position.with_card_moved(card, origin)
    parts = first_frame(compose(position, marks, theme), _FIRST_HOLD, theme, loops=False)
    for card, _ in last_cards:
        parts += _flight(position, card, marks, theme)
        position = position.with_card_moved(card, Place.HOME)
    return b"".join([*parts, _last_frame(won, tallest, theme), END])


def _flight(position: Position, card: Card, marks: Marks, theme: Theme) -> Iterator[bytes]:
    """Encode only the areas that the card leaves and enters, since this is drawn while a player waits."""
    layout = Layout(position, marks)
    start, end = layout.box_of(card), layout.top(Place.HOME, card.suit)
    landed = position.with_card_moved(card, Place.HOME)
    board = compose(replace(landed, foundations=position.foundations), marks, theme)
    was = start
    for share in _FLIGHT:
        now = Box(round(start.x + (end.x - start.x) * share), round(start.y + (end.y - start.y) * share))
        patch, (left, top) = _patch(board, _around(was), _around(now))
        sprites.loose_card(theme, card).put(patch, now.x - left, now.y - top)
        yield from later_frame(patch, (left, top), _STEP)
        was = now
    patch, (left, top) = _patch(board, _around(was), _around(end), _PROGRESS)
    sprites.card(theme, card, False, False).put(patch, end.x - left, end.y - top)
    sprites.progress(theme, landed.cards_home).put(patch, TITLE_X - left, PROGRESS_Y - top)
    yield from later_frame(patch, (left, top), _LANDED)


def _patch(board: Image.Image, restored: _Area, *others: _Area) -> tuple[Image.Image, tuple[int, int]]:
    """Return a patch that covers the areas, and its corner. It shows the board in the first, and no more."""
    lefts, tops, rights, bottoms = zip(restored, *others, strict=True)
    left, top = min(lefts), min(tops)
    patch = Image.new("L", (max(rights) - left, max(bottoms) - top), UNCHANGED)
    patch.paste(board.crop(restored), (restored[0] - left, restored[1] - top))
    return patch, (left, top)


def _around(box: Box) -> _Area:
    return box.x - _EDGE, box.y - _EDGE, box.x + CARD_WIDTH + _EDGE, box.y + CARD_HEIGHT + _EDGE


@cached_by_language(most=16)
def _last_frame(won: Position, tallest: int | None, theme: Theme) -> bytes:
    """Return the finished board below the cells and home, which are already as they should be."""
    picture = compose(won, Marks(tallest=tallest), theme)
    below = picture.crop((0, BATTLEMENTS_Y, *picture.size))
    return b"".join(later_frame(below, (0, BATTLEMENTS_Y), _FIRST_HOLD))
