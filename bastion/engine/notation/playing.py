"""Typed moves, played on a game."""

from bastion.engine.aids import Aids, tap
from bastion.engine.cards import Card
from bastion.engine.errors import IllegalMove
from bastion.engine.history import History
from bastion.engine.moves import Move, Place
from bastion.engine.notation.reading import Request, read_requests
from bastion.engine.notation.words import Sign, Word
from bastion.engine.position import Position
from bastion.engine.runs import move_run


def play_text(history: History, text: str, aids: Aids) -> History:
    """Play every move in the text, each as its own turn, or raise and play none."""
    requests = read_requests(text)
    for number, request in enumerate(requests, start=1):
        try:
            if singles := singles_for(history.position, request):
                history = history.play(singles, aids)
        except IllegalMove as error:
            if len(requests) == 1:
                raise
            raise IllegalMove(f"Move {number}, {request}: {error} None of the moves was played.") from None
    return history


def singles_for(position: Position, request: Request) -> tuple[Move, ...]:
    """The single moves that a request stands for. None at all sends home a card that is home already."""
    card = request.source if isinstance(request.source, Card) else _top_card(position, request.source)
    origin = position.place_of(card)
    if origin is Place.HOME and (request.target is None or request.target is Place.HOME):
        return ()
    if request.target is None:
        return (tap(position, card),)
    to = _place(position, request.target)
    if origin.is_column and position.top(origin) != card:
        return move_run(position, card, to, in_order=request.in_order).singles
    return (Move(card, to),)


def _top_card(position: Position, place: Place) -> Card:
    if place not in position.places:
        raise IllegalMove("Fortress has no cells.")
    if card := position.top(place):
        return card
    raise IllegalMove(f"There is no card in {place.label}.")


def _place(position: Position, target: Word) -> Place:
    if isinstance(target, Place):
        return target
    if isinstance(target, Card):
        return _place_on(position, target)
    if target is Sign.ANY_EMPTY:
        free, lack = position.empty_columns, "No column is empty."
    else:
        free, lack = (
            position.empty_cells,
            "Both cells are full." if position.cells else "Fortress has no cells.",
        )
    if not free:
        raise IllegalMove(lack)
    return free[0]


def _place_on(position: Position, target: Card) -> Place:
    place = position.place_of(target)
    if place is Place.HOME:
        raise IllegalMove(f"{target.label} is home. To follow it there, say `home`.")
    if place.is_cell:
        raise IllegalMove(f"{target.label} is in {place.label}, and a cell holds one card.")
    if (cover := position.top(place)) and cover != target:
        raise IllegalMove(f"{target.label} is under {cover.label}, so nothing can go on it.")
    return place
