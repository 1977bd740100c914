"""Typed moves, played on a game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from bastion.engine.aids import Aids, collect
from bastion.engine.cards import Card
from bastion.engine.errors import AmbiguousMove, IllegalMove, InvalidMove, MoveError
from bastion.engine.history import History
from bastion.engine.moves import Place
from bastion.engine.notation.choices import other_moves, taps
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.requests import Offer, Request
from bastion.engine.notation.singles import singles_for
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.phrases import Objection
from bastion.engine.position import Position

__all__ = ["offering_legal_moves", "play_text", "singles_for"]

_FEW = 4  # the most suggestions in a refusal, and the most moves in one
_COLLECTING = Aids()


def play_text(history: History, text: str, aids: Aids, vocabulary: Vocabulary = ENGLISH) -> History:
    """Play every move in the text, each as its own turn, or raise and play none."""
    with offering_legal_moves(history, aids):
        requests = read_requests(text, vocabulary)
        try:
            return _play(history, requests, aids)
        except IllegalMove:
            if len(requests) > 1 and not aids.collects and (won := _win_by_collecting(history, requests)):
                return won
            raise


def _play(start: History, requests: Sequence[Request], aids: Aids) -> History:
    history = start
    for number, request in enumerate(requests, start=1):
        try:
            if singles := singles_for(history.position, request):
                history = history.play(singles, aids)
        except IllegalMove as error:
            if len(requests) == 1:
                raise
            raise IllegalMove(Objection.IN_A_LIST, number=number, move=request, reason=error) from None
        except AmbiguousMove as question:
            before = requests[: number - 1]
            offers = [Offer([*before, *each.requests]) for each in question.offers if isinstance(each, Offer)]
            question.offering(offers)
            raise
    if history is start:
        if len(requests) > 1:
            raise IllegalMove(Objection.ALL_ALREADY_HOME)
        raise IllegalMove(Objection.ALREADY_HOME, card=requests[0].source)
    return history


def _win_by_collecting(history: History, requests: list[Request]) -> History | None:
    """Add the moves home that a best line leaves out, if they make it win with auto-collect off."""
    if waiting := collect(history.position)[1]:
        history = history.play(waiting[:1], _COLLECTING)
    with suppress(MoveError):
        if (history := _play(history, requests, _COLLECTING)).position.is_won:
            return history
    return None


@contextmanager
def offering_legal_moves(history: History, aids: Aids) -> Iterator[None]:
    """Make a refusal to read a text suggest moves, and only those that can be played now."""
    try:
        yield
    except (InvalidMove, AmbiguousMove) as error:
        offers = [each for each in error.offers if isinstance(each, Offer) and len(each.requests) <= _FEW]
        legal = [offer for offer in offers if _can_play(history, offer, aids)]
        if error.code is Objection.ONE_MOVE_OR_TWO or (offers and not legal):
            error.offering(
                legal, ruled_out=[offer for offer in offers if not any(offer is each for each in legal)]
            )
        elif error.code is not Objection.TOO_LONG:
            error.offering(legal[:_FEW] or _examples(history.position, error), as_examples=not legal)
        raise


def _can_play(history: History, offer: Offer, aids: Aids) -> bool:
    with suppress(MoveError):
        return bool(_play(history, offer.requests, aids))
    return False


def _examples(position: Position, error: MoveError) -> list[Offer]:
    """Return the moves of the card that the refusal is about, or else any one move."""
    about = next((value for value in error.values.values() if isinstance(value, Card | Place)), None)
    if isinstance(about, Place):
        about = position.top(about) if about in position.places else None
    choices = taps(position) + other_moves(position)
    its_own = [choice for choice in choices if choice.request.source == about]
    return [Offer([choice.request]) for choice in its_own[:_FEW] or choices[:1]]
