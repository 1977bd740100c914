"""The English words of a typed move. Each catalogue adds its own language's."""

from enum import StrEnum


class Term(StrEnum):
    """The ways to say each thing in a move. A word that ends in * may take any short ending."""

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

    COLUMN = "column, col, pile, stack, cascade, row, tableau, tableau pile, tableau column, tableau spot"
    CELL = "cell, freecell, fc, reserve, holding cell, parking spot"
    CELL_A, CELL_B = "a", "b"
    SPACE = "space, gap, slot, spot"
    HOME = "home, foundation, foundations, foundation pile, home pile, found, fnd, f"
    EMPTY = "empty, blank"
    FREE = "free, open, vacant, spare"
    RUN = "run, sequence"

    TO = "to, in, into, at, over to, towards, back to, back in, back into"
    ON = "on, onto, on to, on top of, upon, atop, over, back on, back onto"
    FROM = "from, of, out of, off, off of"
    IN_ORDER = "in order, in the same order, same order, keeping the order"
    REVERSED = "reversed, in reverse, in reverse order, backwards, flipped"
    THEN = "then, next, after that, followed by"
    AND = "and"
    THE = "the, that, this, my"
    IT = "it"

    MOVE = (
        "move, tap, click, press, put, play, place, send, take, get, grab, pick, pick up, drag, drop, shift, "
        "slide, bring, build, lay, set, stick, throw, toss, pop, clear, pull, push, transfer, "
        "go, goes, select, swing, shove, chuck, add, attach"
    )
    PARK = "park, stash, store, hold, aside"
    COLLECT = "collect, bank, up, away"
    IGNORED = (
        "please, pls, plz, thanks, thx, ok, okay, so, now, just, also, finally, can you, could you, "
        "i want, i want to, i wanna, i d like to, i would like to, i ll, i will, let s, lets, "
        "let me, should, try, card, top, exposed, its, any, down, across, "
        "i think, maybe, how about, starting, starting at, starting with, that is, that s"
    )


RANKS, SUITS, ORDINALS = tuple(Term)[:13], tuple(Term)[13:17], tuple(Term)[17:27]
NUMBERS = (Term.ONE, *RANKS[1:10])
