"""The words of one language, with the English ones, as a pattern that finds them in typed text."""

import re
from collections.abc import Callable
from functools import cached_property, lru_cache

from bastion.engine.cards import RANK_LETTERS, Card, Suit
from bastion.engine.notation.plain import plain
from bastion.engine.notation.terms import NUMBERS, ORDINALS, RANKS, SUITS, Term
from bastion.engine.phrases import Translate

_COURT = (Term.ACE, Term.JACK, Term.QUEEN, Term.KING)
# Words that mean the same wherever they stand. One that is listed twice takes the earlier meaning.
_FIXED = (
    *(Term.HOME, Term.ON, Term.TO, Term.FROM, Term.THEN, Term.AND, Term.THE, Term.IT, Term.RUN),
    *(Term.PARK, Term.COLLECT, Term.MOVE, Term.IGNORED),
)

_END = r"(?!\w)"
_DIGITS = "(?:10|[1-9])"
_PLACE = "(?:10|[1-9ab])"


class Vocabulary:
    def __init__(self, translate: Translate = str) -> None:
        self._lists = {term: (_listed(term), _listed(translate(term))) for term in Term}
        self._words = {term: {*english, *own} for term, (english, own) in self._lists.items()}
        self._fixed = self._all(*_FIXED)
        self._ranks = {
            rank: {letter.lower(), Card.of(rank, 0).rank_label.lower()} | self._names(term, term in _COURT)
            for rank, (term, letter) in enumerate(zip(RANKS, RANK_LETTERS, strict=True), start=1)
        }
        self._suits: dict[int, set[str]] = {
            suit: {suit.symbol} | self._names(term, True) for suit, term in zip(Suit, SUITS, strict=True)
        }
        numbers = {
            number: {str(number)} | self._all(*terms)
            for number, terms in enumerate(zip(NUMBERS, ORDINALS, strict=True), start=1)
        }
        numbers[1] |= self._all(Term.CELL_A, Term.LEFT)
        numbers[2] |= self._all(Term.CELL_B)
        numbers[10] |= self._all(Term.RIGHT)
        self._ranks_named, self._suits_named, self._numbers_named = map(
            _index, (self._ranks, self._suits, numbers)
        )
        self._terms_named = _index({at: self._words[term] for at, term in enumerate(_FIXED)})

    @property
    def has_the_word_a(self) -> bool:
        """Tell whether `a` is a word as well as the name of a cell, as it is in Spanish."""
        return "a" in self._fixed

    def cards(self, one: str, other: str) -> list[Card]:
        """List every card that a rank and a suit could name, in either order."""
        return sorted(
            {
                Card.of(rank, suit)
                for rank_word, suit_word in ((one, other), (other, one))
                for rank in self._ranks_named(rank_word)
                for suit in self._suits_named(suit_word)
            }
        )

    def rank(self, word: str) -> int:
        return self._ranks_named(word)[0]

    def number(self, word: str) -> int:
        """Count a column or a cell from the left, given its number, ordinal, letter or side."""
        return self._numbers_named(word)[0]

    def is_only_a_rank(self, number: str) -> bool:
        """Tell whether a number matched a stem, which stands for a card's own name, such as семёрк*."""
        return number.isalpha() and number not in self._all(*NUMBERS)

    def term(self, word: str) -> Term:
        return _FIXED[self._terms_named(word)[0]]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Match one word of a move, in plain text. The first choice that fits wins, so the order matters."""
        choices = self._ordinal_places() | self._cards() | self._places() | self._the_rest()
        return re.compile("|".join(f"(?P<{name}>{choice})" for name, choice in choices.items()))

    def _ordinal_places(self) -> dict[str, str]:
        """Return patterns such as "3e colonne". They come before the cards, since that starts like one."""
        column, cell, vacant = self._any(Term.COLUMN), self._any(Term.CELL), self._any(Term.EMPTY, Term.FREE)
        ending, sides = self._any(Term.ORDINAL_ENDING), (Term.LEFT, Term.RIGHT)
        count = f"{self._count}{_END}{self._no_suit}"
        # In "3 column 5" the noun belongs to the number that follows it.
        unnumbered = rf"{_END}(?!\.? ?(?:{self._any(Term.NUMBER)}\.? ?)?{count}| {vacant}{_END})"
        first_or_second = f"([12]|{self._any(*ORDINALS[:2], *sides)})"
        return {
            "any_cell_first": rf"(?:{self._any(Term.FIRST)} )(?:{vacant} {cell}|{cell} {vacant}){_END}",
            "any_empty_first": rf"(?:{self._any(Term.FIRST)} )(?:{vacant} {column}|{column} {vacant}){_END}",
            "column_by_ordinal": (
                rf"({_DIGITS}|{self._any(*ORDINALS, *sides)})(?:[-.]?{ending}|\.)? ?{column}{unnumbered}"
            ),
            "cell_by_ordinal": (
                rf"(?![12] ){first_or_second}(?:[-.]?{ending}|\.)? (?:{vacant} )?{cell}(?: {vacant})?{_END}"
            ),
        }

    def _cards(self) -> dict[str, str]:
        rank, _, suit, lone_rank, _ = self._parts_of_cards
        return {
            "card": rf"({lone_rank}|a)[ -]?(?:{self._any(Term.OF)}[ -])?:?({suit}){_END}:?",
            "card_by_symbol": rf"({rank}|{lone_rank} |a )(?:{self._any(Term.OF)} )?([♣♦♥♠])",
            "english_card": rf"(10|[2-9atjqk])([cdhs]){_END}",
        }

    def _places(self) -> dict[str, str]:
        column, cell, space, of = map(self._any, (Term.COLUMN, Term.CELL, Term.SPACE, Term.FROM))
        vacant, letter = self._any(Term.EMPTY, Term.FREE), self._any(Term.CELL_A, Term.CELL_B)
        side, numbered = self._any(Term.LEFT, Term.RIGHT), rf"\.? ?(?:{self._any(Term.NUMBER)}\.? ?)?"
        # Portuguese "casa" is home, unless it is called free or has a letter.
        only_cell = _any(self._words[Term.CELL] - self._words[Term.HOME])
        # In Spanish "de la celda a la columna 3", `a` does not name the cell.
        to_the = _any({word for word in self._words[Term.TO] if word.startswith("a ")})
        return {
            "cell": rf"(?:{cell}|{space}) (?!{to_the}{_END})({letter}){_END}",
            "cell_by_number": rf"{only_cell}([12]){_END}",
            "cell_by_side": rf"{cell} (?:{vacant} )?(?:{of} )?(?:{self._any(Term.IGNORED)} )?({side}){_END}",
            "any_cell": rf"(?:an )?(?:{vacant}[ -]?{cell}|{cell} {vacant}|{only_cell}){_END}",
            "column": rf"{column}{numbered}({self._count}|{self._any(*ORDINALS)}){_END}",
            "any_empty": rf"(?:an )?(?:{vacant} {column}|{column} {vacant}){_END}",
            "space": rf"(?:an )?(?:{vacant} )?{space}(?: {vacant})?{_END}",
            "any_empty_alone": rf"(?:an )?{self._any(Term.EMPTY)}(?: one)?{_END}",
        }

    def _the_rest(self) -> dict[str, str]:
        rank, initial, suit, lone_rank, lone_initial = self._parts_of_cards
        letter = self._any(Term.CELL_A, Term.CELL_B)
        no_suit = self._no_suit
        # German "an" is a preposition, but at the end it is part of the verb.
        particle = _any(self._words[Term.ON] & self._words[Term.MOVE])
        spelt_out = {word for word in self._all(*NUMBERS) if word not in self._fixed}
        court = {word for word in self._all(*_COURT) if len(word) > 1} | set("jqk")
        return {
            "in_order": rf"(?:, ?)?{self._any(Term.IN_ORDER)}{_END}",
            "reversed": rf"(?:, ?)?{self._any(Term.REVERSED)}{_END}",
            "ellipsis": r"\.\.\.",
            "break": r"[,;.!?&+\n]",
            "arrow": r"[-=]*>",
            "dash": "-",
            "nothing": rf"[ )]|: |#(?=\d)|{particle}(?![^,;.!?\n])",
            "word": rf"({_any(self._fixed - {'a'})}){_END}",
            "card_by_initial": rf"({rank}(?! )|{lone_rank} (?={lone_initial}{no_suit}))({initial}){_END}",
            "card_suit_first": rf"({suit}[ -]?|[♣♦♥♠] ?|{initial}|(?!{letter}){lone_initial} )({rank}){_END}",
            "letter": rf"({letter}){_END}",
            "pair": rf"(?!10{_END})({_PLACE})({_PLACE}){_END}",
            "ordinal": rf"(?:({_DIGITS})-?{self._any(Term.ORDINAL_ENDING)}|({self._any(*ORDINALS)})){_END}",
            "number": rf"({_DIGITS}|{_any(spelt_out)}){_END}",
            "rank": rf"({_any(court)}){_END}",
        }

    @cached_property
    def _parts_of_cards(self) -> tuple[str, ...]:
        ranks, suits = set().union(*self._ranks.values()), set().union(*self._suits.values())
        initials = {suit for suit in suits if len(suit) == 1 and suit.isalpha()}
        # Set apart by a space, a letter that is also a word is that word.
        lone = (ranks - self._fixed, initials - self._fixed)
        return tuple(map(_any, (ranks, initials, suits - initials - set("♣♦♥♠"), *lone)))

    @property
    def _no_suit(self) -> str:
        return rf"(?! ?[♣♦♥♠]| (?:{self._any(Term.OF)} )?{self._parts_of_cards[2]})"

    @property
    def _count(self) -> str:
        return f"(?:{_DIGITS}|{self._any(*NUMBERS)})"

    def _names(self, term: Term, with_initial: bool) -> set[str]:
        return self._words[term] | {words[0][0] for words in self._lists[term] if words and with_initial}

    def _all(self, *terms: Term) -> set[str]:
        return {word for term in terms for word in self._words[term]}

    def _any(self, *terms: Term) -> str:
        return _any(self._all(*terms))


def _listed(words: str) -> list[str]:
    return [plain(word) + "*" * word.strip().endswith("*") for word in words.split(",") if plain(word)]


def _any(words: set[str]) -> str:
    longest_first = sorted(words, key=lambda word: (-len(word), word))
    choices = "|".join(map(re.escape, longest_first)) or "(?!)"
    return f"(?:{choices})".replace(r"\*", r"[^\W\d]{0,4}").replace(r"\-", "[- ]")


def _index(names: dict[int, set[str]]) -> Callable[[str], list[int]]:
    """Make a look-up from a word to all that it is a name of. A whole word beats a stem."""

    @lru_cache(maxsize=256)
    def named(word: str) -> list[int]:
        listed = [thing for thing, words in names.items() if word in words]
        return listed or [thing for thing, words in names.items() if re.fullmatch(_any(words), word)]

    return named


ENGLISH = Vocabulary()
