"""Typed moves, played on a game."""

from contextlib import suppress

from bastion.engine.aids import Aids, collect, tap
from bastion.engine.cards import Card
from bastion.engine.errors import IllegalMove
from bastion.engine.history import History
from bastion.engine.moves import Move, Place
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.requests import Request
from bastion.engine.notation.tokens import Sign, Word
from bastion.engine.notation.vocabulary import ENGLISH, Vocabulary
from bastion.engine.phrases import Objection
from bastion.engine.position import Position
from bastion.engine.runs import move_run

_COLLECTING = Aids()


def play_text(history: History, text: str, aids: Aids, vocabulary: Vocabulary = ENGLISH) -> History:
    """Play every move in the text, each as its own turn, or raise and play none."""
    requests = read_requests(text, vocabulary)
    try:
        return _play(history, requests, aids)
    except IllegalMove:
        if len(requests) > 1 and not aids.collects and (won := _win_by_collecting(history, requests)):
            return won
        raise


def _play(start: History, requests: list[Request], aids: Aids) -> History:
    history = start
    for number, request in enumerate(requests, start=1):
        try:
            if singles := singles_for(history.position, request):
                history = history.play(singles, aids)
        except IllegalMove as error:
            if len(requests) == 1:
                raise
            raise IllegalMove(Objection.IN_A_LIST, number=number, move=request, reason=error) from None
    if history is start:
        if len(requests) > 1:
            raise IllegalMove(Objection.ALL_ALREADY_HOME)
        raise IllegalMove(Objection.ALREADY_HOME, card=requests[0].source)
    return history


def _win_by_collecting(history: History, requests: list[Request]) -> History | None:
    """A best line is shown without its moves home. It still wins for a player with auto-collect off."""
    if waiting := collect(history.position)[1]:
        history = history.play(waiting[:1], _COLLECTING)
    with suppress(IllegalMove):
        if (history := _play(history, requests, _COLLECTING)).position.is_won:
            return history
    return None


def singles_for(position: Position, request: Request) -> tuple[Move, ...]:
    """The single moves that a request stands for. None at all sends home a card that is home already."""
    card = request.source if isinstance(request.source, Card) else _top_card(position, request.source)
    origin = position.place_of(card)
    if origin is Place.HOME and (request.target is None or request.target is Place.HOME):
        return ()
    if request.target is None:
        return (tap(position, card),)
    if request.top and (not origin.is_column or position.top(origin) != request.top):
        raise IllegalMove(Objection.NO_SUCH_RUN, card=card, top=request.top)
    to = _place(position, request.target)
    if origin.is_column and position.top(origin) != card:
        return move_run(position, card, to, in_order=request.in_order).singles
    return (Move(card, to),)


def _top_card(position: Position, place: Place) -> Card:
    if place not in position.places:
        raise position.lack_of(place)
    if card := position.top(place):
        return card
    if place.is_cell:
        raise IllegalMove(Objection.CELL_IS_EMPTY, cell=place)
    raise IllegalMove(Objection.COLUMN_IS_EMPTY, column=place)


def _place(position: Position, target: Word) -> Place:
    if isinstance(target, Place):
        return target
    if isinstance(target, Card):
        return _place_on(position, target)
    if free := position.empty_columns if target is Sign.ANY_EMPTY else position.empty_cells:
        return free[0]
    if target is Sign.ANY_EMPTY:
        raise IllegalMove(Objection.NO_EMPTY_COLUMN)
    if not position.cells:
        raise position.lack_of(Place.CELL_A)
    raise IllegalMove(
        Objection.BOTH_CELLS_ARE_FULL if len(position.cells) > 1 else Objection.THE_CELL_IS_FULL
    )


def _place_on(position: Position, target: Card) -> Place:
    place = position.place_of(target)
    if place is Place.HOME:
        raise IllegalMove(Objection.TARGET_IS_HOME, target=target)
    if place.is_cell:
        raise IllegalMove(Objection.TARGET_IS_IN_A_CELL, target=target, cell=place)
    if (cover := position.top(place)) and cover != target:
        raise IllegalMove(Objection.TARGET_IS_COVERED, target=target, cover=cover)
    return place
