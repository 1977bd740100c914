"""The words that moves are typed in. A language adds its own to the English ones."""

import re
from enum import StrEnum
from functools import cached_property

from bastion.engine.cards import RANK_LETTERS, Card, Suit
from bastion.engine.notation.plain import plain
from bastion.engine.phrases import Translate


class Term(StrEnum):
    """Each lists the ways to say one thing. A word that ends in * may take any short ending."""

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "ace", "two", "three", "four", "five", "six", "seven"
    EIGHT, NINE, TEN, JACK, QUEEN, KING = "eight", "nine", "ten", "jack", "queen", "king"
    CLUBS, DIAMONDS, HEARTS, SPADES = "clubs, club", "diamonds, diamond", "hearts, heart", "spades, spade"
    ONE = "one"
    OF = "of"
    COLUMN = "column, col"
    CELL = "cell"
    CELL_A, CELL_B = "a", "b"
    HOME = "home, foundation, foundations"
    EMPTY = "empty"
    FREE = "free"
    TO = "to, on, onto, in, into, on top of"
    FROM = "from"
    IN_ORDER = "in order"
    REVERSED = "reversed, in reverse"
    THEN = "then, and"
    IGNORED = "the, an, move, put, play, send, please"


_RANKS, _SUITS = tuple(Term)[:13], tuple(Term)[13:17]
_NUMBERS = (Term.ONE, *_RANKS[1:10])
_COURT = (Term.ACE, Term.JACK, Term.QUEEN, Term.KING)
_LINKS = (Term.OF, Term.TO, Term.FROM, Term.THEN, Term.IGNORED)

_END = r"(?!\w)"
_PLACE = "(?:10|[1-9ab])"


class Vocabulary:
    def __init__(self, translate: Translate = str) -> None:
        self._own = {term: _listed(translate(term)) for term in Term}
        self._words = {term: _listed(term) | self._own[term] for term in Term}
        self._links = {word for term in _LINKS for word in self._words[term]}
        self._ranks = {
            rank: {letter.lower(), Card.of(rank, 0).rank_label.lower()} | self._names(term, term in _COURT)
            for rank, (term, letter) in enumerate(zip(_RANKS, RANK_LETTERS, strict=True), start=1)
        }
        self._suits = {
            suit: {suit.symbol} | self._names(term, True) for suit, term in zip(Suit, _SUITS, strict=True)
        }

    @property
    def has_the_word_a(self) -> bool:
        """As in Spanish, where `a` is "to" as well as the name of a cell."""
        return "a" in self._links

    def cards(self, rank: str, suit: str) -> list[Card]:
        """Every card that two words could name, in either order."""
        return sorted(
            {
                Card.of(a_rank, a_suit)
                for first, second in ((rank, suit), (suit, rank))
                for a_rank, ranks in self._ranks.items()
                if _is_among(first, ranks)
                for a_suit, suits in self._suits.items()
                if _is_among(second, suits)
            }
        )

    def place(self, word: str) -> str:
        """A column's number or a cell's letter, as English notation has it."""
        places = {Term.CELL_A: "a", Term.CELL_B: "b"} | {term: str(n) for n, term in enumerate(_NUMBERS, 1)}
        return next((place for term, place in places.items() if _is_among(word, self._words[term])), word)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """One word of a move, in plain text. The first choice that fits wins, so the order matters."""
        ranks, suits = set().union(*self._ranks.values()), set().union(*self._suits.values())
        initials = {suit for suit in suits if len(suit) == 1 and suit.isalpha()}
        rank, initial, suit = _any(ranks), _any(initials), _any(suits - initials - set("♣♦♥♠"))
        # Set apart by a space, a letter that is also a word is that word.
        lone_rank, lone_initial = _any(ranks - self._links | {"a"}), _any(initials - self._links)
        of, cell, column, empty = map(self._any, (Term.OF, Term.CELL, Term.COLUMN, Term.EMPTY))
        vacant, letter = self._any(Term.EMPTY, Term.FREE), self._any(Term.CELL_A, Term.CELL_B)
        choices = {
            "card": rf"({lone_rank}) ?(?:{of} )?:?({suit}){_END}:?",
            "card_by_symbol": rf"({rank}|{lone_rank} )([♣♦♥♠])",
            "english_card": rf"(10|[2-9atjqk])([cdhs]){_END}",
            "IN_ORDER": rf"(?:, ?)?{self._any(Term.IN_ORDER)}{_END}",
            "REVERSED": rf"(?:, ?)?{self._any(Term.REVERSED)}{_END}",
            "cell": rf"{cell} ({letter}){_END}",
            "ANY_CELL": rf"(?:a (?!{cell} {letter}{_END}))?(?:{vacant} ?)?{cell}(?: {vacant})?{_END}",
            "column": rf"{column} ?(10|[1-9]|{self._any(*_NUMBERS)}){_END}",
            "ANY_EMPTY": rf"(?:a )?(?:{vacant} {column}|{column} {vacant}|{empty}){_END}",
            "home": self._any(Term.HOME) + _END,
            "ELLIPSIS": r"\.\.\.",
            "BREAK": rf"[,;.!?&\n]|{self._any(Term.THEN)}{_END}",
            "arrow": rf"[-=]*>|{_any(_listed(Term.TO))}{_END}",
            "DASH": "-",
            "TO": _any(self._own[Term.TO] - {"a"}) + _END,
            "FROM": self._any(Term.FROM) + _END,
            "nothing": rf"[ )]|{_any(self._words[Term.IGNORED] - {'a'})}{_END}",
            "card_by_initial": rf"({rank}(?! )|{lone_rank} (?={lone_initial}))({initial}){_END}",
            "card_suit_first": rf"({suit}[ -]?|[♣♦♥♠] ?|{initial}|{lone_initial} )({rank}){_END}",
            "place": rf"({_PLACE}){_END}",
            "pair": rf"({_PLACE})({_PLACE}){_END}",
        }
        return re.compile("|".join(f"(?P<{name}>{choice})" for name, choice in choices.items()))

    def _names(self, term: Term, with_initials: bool) -> set[str]:
        return self._words[term] | {word[0] for word in self._words[term] if with_initials}

    def _any(self, *terms: Term) -> str:
        return _any({word for term in terms for word in self._words[term]})


def _listed(words: str) -> set[str]:
    return {plain(word) + "*" * word.strip().endswith("*") for word in words.split(",") if plain(word)}


def _any(words: set[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})".replace(r"\*", r"[^\W\d]{0,4}")


def _is_among(word: str, words: set[str]) -> bool:
    return word in words or any(each[-1] == "*" and word.startswith(each[:-1]) for each in words)


ENGLISH = Vocabulary()
