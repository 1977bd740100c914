"""The single moves that a request stands for in a position."""

from contextlib import suppress
from itertools import product

from bastion.engine.aids import tap
from bastion.engine.cards import Card
from bastion.engine.errors import AmbiguousMove, IllegalMove
from bastion.engine.moves import Move, Place
from bastion.engine.notation.requests import Offer, Request
from bastion.engine.notation.words import Sign, Vague
from bastion.engine.phrases import Objection
from bastion.engine.position import Position
from bastion.engine.runs import move_run


def singles_for(position: Position, request: Request) -> tuple[Move, ...]:
    """List the single moves of a request. There are none for sending home a card that is home already."""
    if isinstance(request.source, Vague) or isinstance(request.target, Vague):
        request = _the_one_meant(position, request)
    source, target = request[:2]
    assert not isinstance(source, Vague) and not isinstance(target, Vague)
    card = source if isinstance(source, Card) else _top_card(position, source)
    origin = position.place_of(card)
    if origin is Place.HOME and (target is None or target is Place.HOME):
        return ()
    if request.origin and origin not in request.origin:
        raise IllegalMove(Objection.NOT_THERE, card=card)
    if target is None:
        return (tap(position, card),)
    if request.top and (not origin.is_column or position.top(origin) != request.top):
        raise IllegalMove(Objection.NO_SUCH_RUN, card=card, top=request.top)
    to = _place(position, target)
    if origin.is_column and position.top(origin) != card:
        return move_run(position, card, to, in_order=request.in_order).singles
    return (Move(card, to),)


def _the_one_meant(position: Position, request: Request) -> Request:
    """Take the only legal reading, or ask."""
    readings = _readings(request)
    legal: dict[tuple[Move, ...], Request] = {}
    for reading in readings:
        with suppress(IllegalMove):
            if singles := singles_for(position, reading):
                position.play_all(singles)
                legal.setdefault(singles, reading)
    if not legal:
        return _likeliest(position, request, readings)
    (singles, reading), *others = legal.items()
    unsure = next((word for word in request[:2] if isinstance(word, Vague) and word.always_asks), None)
    if unsure:
        question = AmbiguousMove(Objection.WHICH_CARD, text=unsure)
    elif others:
        question = AmbiguousMove(Objection.WHICH_MOVE)
    elif _may_mean_a_card(request, reading, singles[0].card):
        question = AmbiguousMove(Objection.CARD_OR_COLUMN)
    else:
        return reading
    raise question.offering([Offer([reading]) for reading in legal.values()])


def _readings(request: Request) -> list[Request]:
    """List every way to take a request, cards before columns."""
    vague = request.source
    sources, targets = (word.meanings if isinstance(word, Vague) else (word,) for word in request[:2])
    # In "3 on 5", the 3 is a card only if the 5 is.
    is_bare = isinstance(vague, Vague) and vague.number and not vague.number.is_named
    return [
        request._replace(source=source, target=target)  # type: ignore[arg-type]
        for source, target in product(sources, targets)
        if not (is_bare and isinstance(source, Card) and isinstance(target, Place))
        and not (isinstance(source, Place) and target is None)
    ]


def _may_mean_a_card(request: Request, reading: Request, moved: Card) -> bool:
    """Tell whether a number that is legal only as a column could well be a card that cannot be played."""
    source, target = (word.number if isinstance(word, Vague) else None for word in request[:2])
    if source and source.is_named and isinstance(reading.source, Place):
        return not target or abs(source.value - target.value) == 1
    if target and isinstance(reading.target, Place):
        card = reading.source if isinstance(reading.source, Card) else moved
        return abs(card.rank - target.value) == 1
    return False


def _likeliest(position: Position, request: Request, readings: list[Request]) -> Request:
    """Choose the reading whose refusal says most, where none is legal."""
    tops = [card for _, card in position.tops()]
    named = [
        reading
        for reading in readings
        if isinstance(reading.source, Card)
        and (not isinstance(request.source, Vague) or reading.source in tops)
    ]
    for reading in named:
        source, target = reading[:2]
        if isinstance(source, Card) and isinstance(target, Card) and source.is_neighbour(target):
            return reading
    if len(named) == 1:
        return named[0]
    vague = request.source
    is_plain = not isinstance(vague, Vague) or (vague.number and not vague.number.is_named)
    if is_plain and isinstance(readings[-1].target, Place):
        return readings[-1]
    raise IllegalMove(Objection.NO_SUCH_MOVE)


def _top_card(position: Position, place: Place) -> Card:
    if place not in position.places:
        raise position.lack_of(place)
    if card := position.top(place):
        return card
    if place.is_cell:
        raise IllegalMove(Objection.CELL_IS_EMPTY, cell=place)
    raise IllegalMove(Objection.COLUMN_IS_EMPTY, column=place)


def _place(position: Position, target: Card | Place | Sign) -> Place:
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
