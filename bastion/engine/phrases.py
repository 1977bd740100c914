"""All that the engine says. A member's name is a code, and its value is the one copy of its English."""

from collections.abc import Callable
from enum import StrEnum

# Turns a phrase into the reader's language, placeholders and all. `str` leaves it in English.
Translate = Callable[[str], str]


class Objection(StrEnum):
    """Why a move was refused."""

    ALREADY_HOME = "{card} is already home."
    ALL_ALREADY_HOME = "Those cards are already home."
    STAYS_HOME = "{card} is already home, and stays there."
    CANNOT_COME_BACK = "{card} can come back only from the top of its pile, into an empty column."
    COVERED = "{card} is under {cover}: only a column's top card moves."
    ALREADY_IN_COLUMN = "{card} is already in column {column}."
    ALREADY_IN_CELL = "{card} is already in cell {cell}."
    NOT_HOME_YET = "{card} can't go home yet: {needed} goes first."
    NO_CELLS = "{game} has no cells."
    NO_SUCH_CELL = "{game} has no cell {cell}."
    CELL_TAKEN = "{card} can't go in cell {cell}: {target} is there."
    CELL_TO_CELL = "{card} can't go from cell to cell."
    SUITS_DIFFER = "{card} can't go on {target}: suits differ."
    RANKS_APART = "{card} can't go on {target}: it must be one rank higher or lower."
    NOWHERE_TO_GO = "{card} has nowhere to go: no neighbour is open and no place is free."

    NO_SUCH_RUN = "There is no run from {card} to {top}."
    RUN_HAS_A_COLUMN = "The run from {card} already has a column to itself."
    NO_ROOM_FOR_RUN = (
        "There is no room to move that run in order. "
        "It takes a spare empty column, or a free cell for each card on top."
    )

    COLUMN_IS_EMPTY = "There is no card in column {column}."
    CELL_IS_EMPTY = "There is no card in cell {cell}."
    NO_EMPTY_COLUMN = "No column is empty."
    THE_CELL_IS_FULL = "The cell is full."
    BOTH_CELLS_ARE_FULL = "Both cells are full."
    TARGET_IS_HOME = "{target} is home. To follow it there, say `home`."
    TARGET_IS_IN_A_CELL = "{target} is in cell {cell}, and a cell holds one card."
    TARGET_IS_COVERED = "{target} is under {cover}, so nothing can go on it."
    NOT_THERE = "{card} is not there. Name just the card and where it goes."
    NO_SUCH_MOVE = "No move like that is possible here. Name each card with its suit."
    IN_A_LIST = "Move {number}, {move}: {reason} None of the moves was played."

    NOT_NOTATION = "{text} is not a move. Write one like 8C>10, 7H>a or AD>home."
    TOO_LONG = "That is over 2,000 characters. Send the moves in two parts."
    NO_MOVE = "Name a card, or a card and where it goes."
    UNREADABLE = "I can't read `{text}`. Name a card, or a card and where it goes."
    NO_SOURCE = "A move starts with a card, a column or a cell."
    NO_TARGET = "Where should {card} go?"
    NO_TARGET_FROM_COLUMN = "Where should the card in column {column} go?"
    NO_TARGET_FROM_CELL = "Where should the card in cell {cell} go?"
    NO_SUCH_CELL_NUMBER = "No cell has that number. Name a cell by its letter."
    ONE_MOVE_OR_TWO = "Is {one} {other} one move or two?"
    WHICH_CARD = "`{text}` could be more than one card."
    WHICH_MOVE = "That could be more than one move."
    CARD_OR_COLUMN = "That number could be a card or a column. Only the column works here."
    WHICH_A = "There, the letter a could be a word or the cell."


class Advice(StrEnum):
    """What follows a refusal to read a move."""

    EXAMPLES = "For example: {moves}."
    IF_SO = "If you meant {moves}, send that."
    ONE_OF = "Send one of these: {moves}."
    RULED_OUT = "Not possible here: {moves}."


class Notation(StrEnum):
    """How places and moves are written out. Each can be typed back."""

    COLUMN = "column {column}"
    CELL = "cell {cell}"
    HOME = "home"
    ON_CARD = "{card} on {target}"
    TO_COLUMN = "{card} to column {column}"
    TO_CELL = "{card} to cell {cell}"
    TO_HOME = "{card} home"
    TO_ANY_CELL = "{card} to a free cell"
    TO_ANY_COLUMN = "{card} to an empty column"
    IN_ORDER = "{move}, in order"
    REVERSED = "{move}, reversed"


class Spoken(StrEnum):
    """Cards as a screen reader says them."""

    ACE, JACK, QUEEN, KING = "Ace", "Jack", "Queen", "King"
    CLUBS = "{rank} of clubs"
    DIAMONDS = "{rank} of diamonds"
    HEARTS = "{rank} of hearts"
    SPADES = "{rank} of spades"
