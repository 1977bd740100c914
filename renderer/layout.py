"""Where everything lies on the board, in pixels."""

from collections.abc import Container
from typing import NamedTuple

from bastion.engine.cards import Card, Suit
from bastion.engine.moves import Place
from bastion.engine.position import Position
from renderer.marks import NO_MARKS, Marks

WIDTH, HEIGHT = 760, 570
CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS = 68, 94, 7
GUTTER = 5
SPLIT = 15  # added after column 5, where the buttons start a new row

COLUMN_X = tuple(10 + (CARD_WIDTH + GUTTER) * column + SPLIT * (column >= 5) for column in range(10))
CELL_X = (41, 150)
HOME_X = COLUMN_X[6:]
TITLE_X, PROGRESS_Y = 341, 61
SHELF_Y = 14  # the top of the cells and the foundations
BATTLEMENTS_Y = 126
COLUMN_Y = 160

# How much of a covered card shows. At the least, all of its rank and suit do.
STEP, LEAST_STEP = 44, 40
_FOOT = 28  # below the longest column, for marks
_BESIDES_STEPS = COLUMN_Y + CARD_HEIGHT + _FOOT
MOST_ROWS = (HEIGHT - _BESIDES_STEPS) // LEAST_STEP + 1
_FEWEST_ROWS = 3  # which leave room for the picture of a win

Row = tuple[Card, ...]  # one card, or the middle of a run folded into the space of one


class Box(NamedTuple):
    """The area of a card, or of a card with those that lie on it."""

    x: int
    y: int
    height: int = CARD_HEIGHT

    @property
    def middle(self) -> int:
        return self.x + CARD_WIDTH // 2

    @property
    def on_shelf(self) -> bool:
        return self.y < BATTLEMENTS_Y

    @property
    def bottom(self) -> int:
        return self.y + self.height


class Layout:
    """Where the cards of one position lie."""

    def __init__(self, position: Position, marks: Marks = NO_MARKS) -> None:
        self._position = position
        marked = marks.cards
        self.rows = [fold(column, marked) for column in position.columns]
        self.height = picture_height(marks.tallest and max(marks.tallest, *map(len, self.rows)))
        self.ys = [_row_tops(len(rows), self.height - _BESIDES_STEPS) for rows in self.rows]

    def top(self, place: Place, suit: Suit = Suit.CLUBS) -> Box:
        """Locate a place's top card, or the place itself if it is empty. The suit picks the foundation."""
        if place.is_column:
            return Box(COLUMN_X[place], self.ys[place][-1] if self.ys[place] else COLUMN_Y)
        return Box(HOME_X[suit] if place is Place.HOME else CELL_X[place - Place.CELL_A], SHELF_Y)

    def box_of(self, card: Card) -> Box:
        """Locate a top card, or a marked one with all that lie on it, as when a run moves."""
        place = self._position.place_of(card)
        top = self.top(place, card.suit)
        if top.on_shelf:
            return top
        y = self.ys[place][self.rows[place].index((card,))]
        return Box(top.x, y, top.bottom - y)


def picture_height(tallest: int | None) -> int:
    """Return the height that a column of so many cards needs. None stands for a whole game."""
    if tallest is None or tallest >= MOST_ROWS:
        return HEIGHT
    return _BESIDES_STEPS + (max(tallest, _FEWEST_ROWS) - 1) * LEAST_STEP


def _row_tops(rows: int, reach: int) -> range:
    step = STEP if (rows - 1) * STEP <= reach else reach // (rows - 1)
    return range(COLUMN_Y, COLUMN_Y + rows * step, step)


def fold(column: tuple[Card, ...], marked: Container[Card]) -> list[Row]:
    """Split a column into rows. Only an unmarked card between its two neighbours is ever folded away."""
    if len(column) <= MOST_ROWS:
        return list(zip(column))
    rows: list[Row] = [column[:1]]
    folding = False
    for under, card, over in zip(column, column[1:], column[2:], strict=False):
        implied = card.is_neighbour(under) and card.is_neighbour(over) and card not in marked
        if implied and folding:
            rows[-1] += (card,)
        else:
            rows.append((card,))
        folding = implied
    return [*rows, column[-1:]]
