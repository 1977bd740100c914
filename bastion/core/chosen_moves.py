"""Which moves count wherever moves are judged: those whose place the player chose, and each only once.

A mode that judges moves also sets `judges_moves`, so that a tap picks the card up.
"""

from collections.abc import Iterable

from bastion.engine.aids import Aids
from bastion.engine.cards import Card
from bastion.engine.history import History
from bastion.engine.moves import Move
from bastion.engine.notation.playing import offering_legal_moves
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.requests import Request
from bastion.engine.notation.singles import singles_for
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.position import Position
from bastion.engine.puzzles.reasons import are_alike


def card_without_place(position: Position, request: Request) -> Card | None:
    """Return the card to pick up, if a typed move names a card but no place, and so is a tap."""
    singles = singles_for(position, request) if request.target is None else ()
    return singles[0].card if singles else None


def first_without_place(history: History, text: str, aids: Aids, vocabulary: Vocabulary) -> Card | None:
    """Return the card to pick up, if the first move of a text is a tap."""
    with offering_legal_moves(history, aids):
        return card_without_place(history.position, read_requests(text, vocabulary)[0])


def was_tried(position: Position, move: Move, tried: Iterable[Move]) -> bool:
    """Tell whether a move repeats one of those tried. Empty cells are all alike, and so are empty columns."""
    return any(are_alike(position, move, each) for each in tried)
