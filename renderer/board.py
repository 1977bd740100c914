"""A position and its marks, put together from sprites."""

from PIL import Image

from bastion.engine.cards import DECK, Card, Suit
from bastion.engine.moves import CELLS, COLUMNS, Move, Place
from bastion.engine.position import Position, Variant
from renderer import layout, png, sprites
from renderer.arrow import draw_arrow, route
from renderer.finish import finish
from renderer.layout import CARD_HEIGHT, COLUMN_X, COLUMN_Y, SHELF_Y, Box
from renderer.marks import NO_MARKS, Marks
from renderer.palette import palette
from renderer.sprites import Line
from renderer.table import TITLE_X
from renderer.themes import COLOURS, Colour, Theme

_PULL = 12  # how far a held card is drawn out of its place


def draw_board(position: Position, marks: Marks = NO_MARKS, theme: Theme = Theme.FOUR_COLOUR) -> bytes:
    """The board as a PNG."""
    return png.encode(compose(position, marks, theme), palette(theme).rgb)


def warm_up() -> None:
    """Draw the default theme's sprites now, so that no player waits for them."""
    theme = Theme.FOUR_COLOUR
    for variant in Variant:
        sprites.bare_table(theme, variant)
    for cards_home, card in enumerate(DECK):
        sprites.progress(theme, cards_home)
        for goes_next in (False, True):
            for on_card in (False, True):
                sprites.card(theme, card, goes_next, on_card)
    finish(theme, Variant.BASTION)


def compose(position: Position, marks: Marks, theme: Theme) -> Image.Image:
    """The board as indexes into the theme's palette."""
    if position.is_won:
        return finish(theme, position.variant).copy()
    board = _Board(position, marks, theme)
    board.draw_shelf()
    board.draw_columns()
    board.mark_last_move()
    if marks.held:
        board.mark_held(marks.held)
    if marks.hint:
        board.mark_hint(marks.hint)
    return board.picture


class _Board:
    def __init__(self, position: Position, marks: Marks, theme: Theme) -> None:
        self.position, self.marks, self.theme, self.colours = position, marks, theme, COLOURS[theme]
        self.picture = sprites.bare_table(theme, position.variant).copy()
        marked = marks.cards
        self.rows = [layout.fold(column, marked) for column in position.columns]

    def draw_shelf(self) -> None:
        sprites.progress(self.theme, self.position.cards_home).put(self.picture, TITLE_X, SHELF_Y + 47)
        for place, card in zip(CELLS, self.position.cells, strict=False):
            x, y, _ = layout.base(place)
            if card:
                self._draw_card(card, x, y, on_card=False)
            else:
                sprites.empty_place(self.theme, self.colours.shelf).put(self.picture, x, y)
        for suit, x, rank in zip(Suit, layout.HOME_X, self.position.foundations, strict=True):
            if rank:
                self._draw_card(Card.of(rank, suit), x, SHELF_Y, on_card=False)
            else:
                sprites.empty_place(self.theme, self.colours.shelf, suit).put(self.picture, x, SHELF_Y)

    def draw_columns(self) -> None:
        for x, rows in zip(COLUMN_X, self.rows, strict=True):
            if not rows:
                sprites.empty_place(self.theme, self.colours.felt).put(self.picture, x, COLUMN_Y)
            y, step = COLUMN_Y, layout.step(len(rows))
            for row in rows:
                if len(row) == 1:
                    self._draw_card(row[0], x, y, on_card=y > COLUMN_Y)
                else:
                    sprites.folded(self.theme, row[0], row[-1]).put(self.picture, x, y)
                y += step

    def mark_last_move(self) -> None:
        moved, origin = self.marks.moved, self.marks.moved_from
        if not moved:
            return
        if moved != self.marks.held:
            self._outline(self._box_of(moved), self.colours.gold, Line.SOLID)
        if origin is not None:
            left = self._top(origin, moved.suit)
            is_empty = origin in self.position.places and not self.position.top(origin)
            y = left.y + CARD_HEIGHT // 2 if is_empty else left.bottom + (15 if origin.is_column else 4)
            sprites.ring(self.theme, self.colours.gold).put(self.picture, left.middle, y)

    def mark_held(self, card: Card) -> None:
        for place in self.position.destinations(card):
            if place is not self.position.place_of(card):
                self._outline(self._top(place, card.suit), self.colours.held, Line.DASHED)
        self._outline(self._box_of(card), self.colours.held, Line.SOLID)

    def mark_hint(self, hint: Move) -> None:
        start, end = self._box_of(hint.card), self._top(hint.to, hint.card.suit)
        self._outline(start, self.colours.hint, Line.SOLID)
        self._outline(end, self.colours.hint, Line.DASHED)
        draw_arrow(self.picture, route(start, end, [self._top(place) for place in COLUMNS]), self.theme)

    def _draw_card(self, card: Card, x: int, y: int, *, on_card: bool) -> None:
        sprites.card(self.theme, card, self.position.fits_home(card), on_card).put(self.picture, x, y)

    def _outline(self, box: Box, colour: Colour, line: Line) -> None:
        sprites.outline(self.theme, colour, line, box.height).put(self.picture, box.x, box.y)

    def _top(self, place: Place, suit: Suit = Suit.CLUBS) -> Box:
        """A place's top card, or the place itself if it is empty."""
        if place.is_column and (rows := len(self.rows[place])):
            return Box(COLUMN_X[place], COLUMN_Y + (rows - 1) * layout.step(rows))
        return layout.base(place, suit)

    def _box_of(self, card: Card) -> Box:
        """A card with any that lie on it, as when a run moves."""
        place = self.position.place_of(card)
        top = self._top(place, card.suit)
        if not place.is_column:
            return top
        rows = self.rows[place]
        y = COLUMN_Y + rows.index((card,)) * layout.step(len(rows))
        return Box(top.x, y, top.bottom - y)
