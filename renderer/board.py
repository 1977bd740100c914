"""A position and its marks, put together from sprites."""

from collections import Counter
from dataclasses import dataclass

from PIL import Image

from bastion.engine.cards import DECK, Card, Suit
from bastion.engine.moves import COLUMNS, Move, Place
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from renderer import png, sprites
from renderer.arrow import draw_arrow, route
from renderer.finish import finish
from renderer.layout import (
    CARD_HEIGHT,
    CARD_WIDTH,
    CELL_X,
    COLUMN_X,
    COLUMN_Y,
    HOME_X,
    PROGRESS_Y,
    SHELF_Y,
    TITLE_X,
    WIDTH,
    Box,
    Layout,
    picture_height,
)
from renderer.marks import NO_MARKS, Marks
from renderer.palette import palette
from renderer.sprites import Line
from renderer.stencils import cached_by_language
from renderer.themes import COLOURS, Colour, Theme

# Everyone's Mini goes through the same few boards. Those that are kept take about 6 MB.
_BOARDS_KEPT = 300
_REQUESTS_WORTH_COMPRESSING = 12  # compressing tightly costs as much as four drawings


@dataclass(slots=True)
class _KeptBoard:
    file: bytes
    requests: int = 0


def draw_board(position: Position, marks: Marks = NO_MARKS, theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    """Return the board as a PNG. A puzzle's is kept, and is made smaller once many have asked for it."""
    marks = marks.visible()
    if marks.tallest is None:
        return _sheet(position, marks, theme).encode(palette(theme).rgb)
    kept = _kept_board(position, marks, theme)
    kept.requests += 1
    if kept.requests == _REQUESTS_WORTH_COMPRESSING:
        kept.file = _sheet(position, marks, theme).encode_smaller(palette(theme).rgb, tightly=True)
    return kept.file


@cached_by_language(most=_BOARDS_KEPT)
def _kept_board(position: Position, marks: Marks, theme: Theme) -> _KeptBoard:
    return _KeptBoard(_sheet(position, marks, theme).encode_smaller(palette(theme).rgb, tightly=False))


def warm_up() -> None:
    """Draw the default theme's sprites now, so that no player waits for them."""
    theme = Theme.FOUR_COLOUR
    # First, so that the rest reuse the memory that drawing it frees.
    finish(theme, Variant.BASTION, picture_height(None))
    for variant in Variant:
        sprites.bare_table(theme, variant)
    for cards_home, card in enumerate(DECK):
        sprites.progress(theme, cards_home)
        for goes_next in (False, True):
            for on_card in (False, True):
                sprites.card(theme, card, goes_next, on_card)


def compose(position: Position, marks: Marks, theme: Theme) -> Image.Image:
    """Return the board as indexes into the theme's palette."""
    return _sheet(position, marks.visible(), theme).picture


def _sheet(position: Position, marks: Marks, theme: Theme) -> png.Sheet:
    if position.is_won:
        won = finish(theme, position.variant, picture_height(marks.tallest))
        return png.Sheet(png.rows_of(won), won.size)
    board = _Board(position, marks, theme)
    board.draw_shelf()
    board.draw_columns()
    for card in marks.ruled_out - marks.cards - {marks.to_move}:
        board.dim(card)
    if marks.moved:
        board.mark_last_move(marks.moved, marks.moved_from)
        board.mark_sent_home(marks.sent_home)
    if marks.aim:
        board.mark_aim(marks.aim)
    if marks.tried:
        board.mark_tried(marks.tried)
    if marks.to_move:
        board.mark_to_move(marks.to_move)
    if marks.held:
        board.mark_held(marks.held)
    if marks.hint:
        board.mark_hint(marks.hint)
    return board.sheet


class _Board:
    def __init__(self, position: Position, marks: Marks, theme: Theme) -> None:
        self.position, self.theme, self.colours = position, theme, COLOURS[theme]
        self.layout = Layout(position, marks)
        self.sheet = png.Sheet(sprites.bare_table(theme, position.variant), (WIDTH, self.layout.height))
        self.picture = self.sheet.picture

    def draw_shelf(self) -> None:
        position, theme, picture = self.position, self.theme, self.picture
        sprites.progress(theme, position.cards_home).put(picture, TITLE_X, PROGRESS_Y)
        for x, card in zip(CELL_X, position.cells, strict=False):
            if card:
                sprites.card(theme, card, position.fits_home(card), False).put(picture, x, SHELF_Y)
            else:
                sprites.empty_place(theme, self.colours.shelf).put(picture, x, SHELF_Y)
        for suit, x, rank in zip(Suit, HOME_X, position.foundations, strict=True):
            if rank:
                sprites.card(theme, Card.of(rank, suit), False, False).put(picture, x, SHELF_Y)
            else:
                sprites.empty_place(theme, self.colours.shelf, suit).put(picture, x, SHELF_Y)

    def draw_columns(self) -> None:
        theme, picture, wanted = self.theme, self.picture, self.position.wanted_home()
        for x, rows, ys in zip(COLUMN_X, self.layout.rows, self.layout.ys, strict=True):
            if not rows:
                sprites.empty_place(theme, self.colours.felt).put(picture, x, COLUMN_Y)
            for row, y in zip(rows, ys, strict=True):
                if len(row) == 1:
                    sprites.card(theme, row[0], row[0] in wanted, y > COLUMN_Y).put(picture, x, y)
                else:
                    sprites.folded(theme, row[0], row[-1]).put(picture, x, y)

    def mark_last_move(self, card: Card, origin: Place | None) -> None:
        self._highlight(card, self.colours.gold, Line.SOLID)
        if origin is None:
            return
        box = self.layout.top(origin, card.suit)
        if origin in self.position.places and not self.position.top(origin):
            y = box.y + CARD_HEIGHT // 2
        else:
            y = box.bottom + (4 if box.on_shelf else 15)
        sprites.ring(self.theme, self.colours.gold).put(self.picture, box.middle, y)

    def mark_held(self, card: Card) -> None:
        colour = self.colours.held
        for place in self.position.destinations(card):
            box = self.layout.top(place, card.suit)
            self._outline(box, colour, Line.DASHED)
            y = box.bottom + (12 if box.on_shelf else 22)
            sprites.arrowhead(self.theme, colour, 0, -1).put(self.picture, box.middle, y)
        self._highlight(card, colour, Line.DOUBLE)

    def mark_hint(self, hint: Move) -> None:
        start, end = self.layout.box_of(hint.card), self.layout.top(hint.to, hint.card.suit)
        self._highlight(hint.card, self.colours.hint, Line.SOLID)
        self._outline(end, self.colours.hint, Line.DASHED)
        self._arrow(start, end, self.colours.hint)

    def mark_sent_home(self, cards: tuple[Card, ...]) -> None:
        for suit, sent in Counter(card.suit for card in cards).items():
            box = self.layout.top(Place.HOME, suit)
            self._outline(box, self.colours.gold, Line.SOLID)
            sprites.badge(self.theme, f"+{sent}").put(self.picture, box.middle, box.bottom + 6)

    def mark_aim(self, card: Card) -> None:
        """Ring the part that shows of the card to free."""
        whole = self.layout.box_of(card)
        ys = self.layout.ys[self.position.place_of(card)]
        covered_at = next((y for y in ys if y > whole.y), whole.bottom)
        self._outline(Box(whole.x, whole.y, covered_at - whole.y - 3), self.colours.gold, Line.SOLID)

    def dim(self, card: Card) -> None:
        self._wash(self.layout.box_of(card), self.colours.shadow)

    def mark_tried(self, move: Move) -> None:
        start, end = self.layout.box_of(move.card), self.layout.top(move.to, move.card.suit)
        self._outline(start, self.colours.suits[Suit.HEARTS], Line.SOLID)
        self._arrow(start, end, self.colours.chalk)
        sprites.cross(self.theme).put(self.picture, end.middle, end.bottom - 28)

    def mark_to_move(self, card: Card) -> None:
        self._highlight(card, self.colours.held, Line.SOLID)

    def _arrow(self, start: Box, end: Box, colour: Colour) -> None:
        corners = route(start, end, [self.layout.top(place) for place in COLUMNS])
        draw_arrow(self.picture, corners, self.theme, colour)

    def _wash(self, box: Box, colour: Colour) -> None:
        palette(self.theme).wash(self.picture, (box.x, box.y, box.x + CARD_WIDTH, box.bottom), colour)

    def _highlight(self, card: Card, colour: Colour, line: Line) -> None:
        box = self.layout.box_of(card)
        self._wash(box, colour)
        self._outline(box, colour, line)

    def _outline(self, box: Box, colour: Colour, line: Line) -> None:
        sprites.outline(self.theme, colour, line, box.height).put(self.picture, box.x, box.y)
