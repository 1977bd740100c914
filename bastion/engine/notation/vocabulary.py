"""The words that moves are typed in. A language adds its own to the English ones."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import cached_property, lru_cache

from bastion.engine.cards import RANK_LETTERS, Card, Suit
from bastion.engine.moves import Place
from bastion.engine.notation.plain import plain
from bastion.engine.phrases import Translate


class Term(StrEnum):
    """Each lists the ways to say one thing. A word that ends in * may take any short ending."""

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN = "ace", "two", "three", "four", "five", "six", "seven"
    EIGHT, NINE, TEN, JACK, QUEEN, KING = "eight", "nine", "ten", "jack", "queen", "king"
    CLUBS, DIAMONDS, HEARTS, SPADES = "clubs, club", "diamonds, diamond", "hearts, heart", "spades, spade"
    ONE = "one"
    OF = "of"
    COLUMN = "column, col, pile"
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
    IGNORED = "the, tap, move, put, play, send, please"


_RANKS, _SUITS = tuple(Term)[:13], tuple(Term)[13:17]
_NUMBERS = (Term.ONE, *_RANKS[1:10])
_PLACES = (*_NUMBERS, Term.CELL_A, Term.CELL_B)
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
        self._suits: dict[int, set[str]] = {
            suit: {suit.symbol} | self._names(term, True) for suit, term in zip(Suit, _SUITS, strict=True)
        }
        places: dict[int, set[str]] = {
            place: {str(place)} | self._words[term] for place, term in zip(Place, _PLACES, strict=False)
        }
        self._ranks_named, self._suits_named, self._places_named = map(
            _index, (self._ranks, self._suits, places)
        )

    @property
    def has_the_word_a(self) -> bool:
        """As in Spanish, where `a` is "to" as well as the name of a cell."""
        return "a" in self._links

    def cards(self, one: str, other: str) -> list[Card]:
        """Every card that a rank and a suit could name, in either order."""
        return sorted(
            {
                Card.of(rank, suit)
                for rank_word, suit_word in ((one, other), (other, one))
                for rank in self._ranks_named(rank_word)
                for suit in self._suits_named(suit_word)
            }
        )

    def place(self, word: str) -> Place:
        """From a column's number or a cell's letter."""
        return Place(self._places_named(word)[0])

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """One word of a move, in plain text. The first choice that fits wins, so the order matters."""
        ranks, suits = set().union(*self._ranks.values()), set().union(*self._suits.values())
        initials = {suit for suit in suits if len(suit) == 1 and suit.isalpha()}
        rank, initial, suit = _any(ranks), _any(initials), _any(suits - initials - set("♣♦♥♠"))
        # Set apart by a space, a letter that is also a word is that word.
        lone_rank, lone_initial = _any(ranks - self._links), _any(initials - self._links)
        of, cell, column, empty = map(self._any, (Term.OF, Term.CELL, Term.COLUMN, Term.EMPTY))
        vacant, letter = self._any(Term.EMPTY, Term.FREE), self._any(Term.CELL_A, Term.CELL_B)
        no_suit = rf"(?! ?[♣♦♥♠]| (?:{of} )?{suit})"
        choices = {
            "card": rf"({lone_rank}|a) ?(?:{of} )?:?({suit}){_END}:?",
            "card_by_symbol": rf"({rank}|{lone_rank} |a )([♣♦♥♠])",
            "english_card": rf"(10|[2-9atjqk])([cdhs]){_END}",
            "IN_ORDER": rf"(?:, ?)?{self._any(Term.IN_ORDER)}{_END}",
            "REVERSED": rf"(?:, ?)?{self._any(Term.REVERSED)}{_END}",
            "cell": rf"{cell} ({letter}){_END}",
            "ANY_CELL": rf"(?:an )?(?:{vacant} ?)?{cell}(?: {vacant})?{_END}",
            "column": rf"{column} ?(10|[1-9]|{self._any(*_NUMBERS)}){_END}",
            "ANY_EMPTY": rf"(?:an )?(?:{vacant} {column}|{column} {vacant}|{empty}){_END}",
            "home": self._any(Term.HOME) + _END,
            "ELLIPSIS": r"\.\.\.",
            "BREAK": rf"[,;.!?&\n]|{self._any(Term.THEN)}{_END}",
            "arrow": rf"[-=]*>|{_any(_listed(Term.TO))}{_END}",
            "DASH": "-",
            "TO": _any(self._own[Term.TO] - {"a"}) + _END,
            "FROM": self._any(Term.FROM) + _END,
            "nothing": rf"[ )]|{_any(self._words[Term.IGNORED] - {'a'})}{_END}",
            "card_by_initial": rf"({rank}(?! )|{lone_rank} (?={lone_initial}{no_suit}))({initial}){_END}",
            "card_suit_first": rf"({suit}[ -]?|[♣♦♥♠] ?|{initial}|(?!{letter}){lone_initial} )({rank}){_END}",
            "place": rf"({_PLACE}|{letter}){_END}",
            "pair": rf"({_PLACE})({_PLACE}){_END}",
        }
        return re.compile("|".join(f"(?P<{name}>{choice})" for name, choice in choices.items()))

    def _names(self, term: Term, with_initials: bool) -> set[str]:
        """A letter that is listed as a rank is no other's initial: French R is roi, never reine."""
        taken = {word for rank in _RANKS if term in _RANKS for word in self._words[rank]}
        return self._words[term] | ({word[0] for word in self._words[term] if with_initials} - taken)

    def _any(self, *terms: Term) -> str:
        return _any({word for term in terms for word in self._words[term]})


def _listed(words: str) -> set[str]:
    return {plain(word) + "*" * word.strip().endswith("*") for word in words.split(",") if plain(word)}


def _any(words: set[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})".replace(r"\*", r"[^\W\d]{0,4}")


def _index(names: dict[int, set[str]]) -> Callable[[str], list[int]]:
    """From a word to all that it is a name of."""

    @lru_cache(maxsize=256)
    def named(word: str) -> list[int]:
        return [thing for thing, words in names.items() if re.fullmatch(_any(words), word)]

    return named


ENGLISH = Vocabulary()
