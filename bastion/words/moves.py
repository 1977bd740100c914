"""Cards, places and moves in the reader's language. Every move written here can be typed back."""

from collections.abc import Iterable, Sequence
from functools import cache

from bastion.engine.aids import Aids
from bastion.engine.cards import DECK, Card
from bastion.engine.errors import MoveError
from bastion.engine.history import History
from bastion.engine.moves import Move, Place
from bastion.engine.notation import suggestions
from bastion.engine.notation.choices import Choice, requests_of_turn, single
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from bastion.words import _, catalogue, language, number, plural, translate

TYPED = "words that a player may type"


def vocabulary() -> Vocabulary:
    """Return the words in which the current player's moves are read."""
    return _vocabulary(language())


def objection_words(error: MoveError) -> str:
    return error.words(translate, number)


def game_name(variant: Variant) -> str:
    return translate(variant.rules.name)


def card_name(card: Card) -> str:
    """Name a card as a screen reader says it: 10 of hearts."""
    return _card_names(language())[card]


def place_name(place: Place) -> str:
    """Name a place on its own, as in "column 3".

    Inside a sentence, many languages would need another form.
    """
    return place.named(translate)


def move_words(position: Position, move: Move) -> str:
    """Write a move, as in "9♣ on 10♣", "2♥ to cell a" or "A♣ home"."""
    return single(position, move).request.words(translate)


def turn_words(position: Position, moves: Sequence[Move]) -> str:
    """Return what the player did in a turn, leaving out the cards that then went home."""
    return ", ".join(request.words(translate) for request in requests_of_turn(position, moves))


def choice_words(choice: Choice) -> tuple[str, str | None]:
    """Return a menu entry's label, and the small print under it."""
    label, moves = choice.request.words(translate), len(choice.singles)
    if choice.takes_back:
        return label, _("Takes it back from home")
    return label, plural("{count} move", "{count} moves", moves) if moves > 1 else None


def line_words(moves: Iterable[Move]) -> str:
    """Return a winning line, without the cards that go home by themselves."""
    return " ".join(f"{move.card.label}>{move.to}" for move in moves if not move.goes_home)


def suggest(history: History, typed: str, aids: Aids) -> list[str]:
    return suggestions.suggest(history, typed, aids, vocabulary(), translate)


@cache
def _card_names(code: str) -> dict[Card, str]:
    return {card: card.said(catalogue(code).gettext) for card in DECK}


@cache
def _vocabulary(code: str) -> Vocabulary:
    return Vocabulary(lambda term: catalogue(code).pgettext(TYPED, str(term)))
