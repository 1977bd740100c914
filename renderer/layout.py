"""Where everything lies on the board, in pixels."""

from collections.abc import Container
from typing import NamedTuple

from bastion.engine.cards import Card, Suit
from bastion.engine.moves import Place

WIDTH, HEIGHT = 760, 570
CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS = 68, 94, 7
GUTTER = 5
SPLIT = 15  # added after column 5, where the buttons start a new row

COLUMN_X = tuple(10 + (CARD_WIDTH + GUTTER) * column + SPLIT * (column >= 5) for column in range(10))
CELL_X = (38, 146)
HOME_X = COLUMN_X[6:]
SHELF_Y = 14  # the top of the cells and the foundations
BATTLEMENTS_Y = 126
COLUMN_Y = 160

# How much of a covered card shows. At the least, all of its rank and suit do.
STEP, LEAST_STEP = 44, 36
# From a column's first card to its last, leaving room below for marks.
REACH = HEIGHT - 28 - CARD_HEIGHT - COLUMN_Y
MOST_ROWS = REACH // LEAST_STEP + 1

Row = tuple[Card, ...]  # one card, or the middle of a run folded into the space of one


class Box(NamedTuple):
    """A card, or a card with those that lie on it."""

    x: int
    y: int
    height: int = CARD_HEIGHT

    @property
    def middle(self) -> int:
        return self.x + CARD_WIDTH // 2

    @property
    def bottom(self) -> int:
        return self.y + self.height


def base(place: Place, suit: Suit = Suit.CLUBS) -> Box:
    """Where a place's first card goes. The suit chooses among the foundations."""
    if place is Place.HOME:
        return Box(HOME_X[suit], SHELF_Y)
    return Box(CELL_X[place - Place.CELL_A], SHELF_Y) if place.is_cell else Box(COLUMN_X[place], COLUMN_Y)


def step(rows: int) -> int:
    return min(STEP, REACH // (rows - 1)) if rows > 1 else STEP


def fold(column: tuple[Card, ...], marked: Container[Card]) -> list[Row]:
    """A column's rows. Only an unmarked card between its two neighbours is ever folded away."""
    if len(column) <= MOST_ROWS:
        return [(card,) for card in column]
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
