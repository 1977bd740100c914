"""The English words of a typed move. Each catalogue adds its own language's."""

from enum import StrEnum


class Term(StrEnum):
    """Each lists the ways to say one thing. A word that ends in * may take any short ending."""

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "ace", "two", "three", "four", "five", "six", "seven"
    EIGHT, NINE, TEN, JACK, QUEEN, KING = "eight", "nine", "ten", "jack", "queen", "king"
    CLUBS, DIAMONDS, HEARTS, SPADES = "clubs, club", "diamonds, diamond", "hearts, heart", "spades, spade"
    FIRST, SECOND, THIRD, FOURTH, FIFTH = "first", "second", "third", "fourth", "fifth"
    SIXTH, SEVENTH, EIGHTH, NINTH, TENTH = "sixth", "seventh", "eighth", "ninth", "tenth"
    ONE = "one"
    ORDINAL_ENDING = "st, nd, rd, th"
    NUMBER = "number, no, nr, #"
    LEFT = "left, leftmost"
    RIGHT = "right, rightmost, last"
    OF = "of"

    COLUMN = "column, col, pile, stack, cascade, tableau"
    CELL = "cell, freecell, free-cell, fc, reserve"
    CELL_A, CELL_B = "a", "b"
    SPACE = "space, gap, slot, spot"
    HOME = "home, foundation, foundations, foundation pile, home pile, found, fnd"
    EMPTY = "empty, blank"
    FREE = "free, open, vacant, spare"
    RUN = "run, sequence"

    TO = "to, in, into, at, over to, towards"
    ON = "on, onto, on to, on top of, upon, atop, over"
    FROM = "from, of, out of, off, off of"
    IN_ORDER = "in order, in the same order, same order, keeping the order"
    REVERSED = "reversed, in reverse, in reverse order, backwards, flipped"
    THEN = "then, and, next, after that, followed by"
    THE = "the, that, this, my"
    IT = "it"

    MOVE = "move, tap, click, press, put, play, place, send, take, grab, pick up, drag, drop, shift, bring, build, go, goes"
    PARK = "park, stash, store"
    COLLECT = "collect, bank, up"
    IGNORED = (
        "please, pls, plz, thanks, ok, okay, now, just, can you, could you, i want to, i ll, let s, lets, "
        "card, top, its, any, back, starting"
    )


RANKS, SUITS, ORDINALS = tuple(Term)[:13], tuple(Term)[13:17], tuple(Term)[17:27]
NUMBERS = (Term.ONE, *RANKS[1:10])
