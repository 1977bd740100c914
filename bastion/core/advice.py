"""What a hint tells a player."""

from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position


class Blunder(NamedTuple):
    """After this turn, the game could no longer be won."""

    turn: int  # since the last restart; 0 if the deal never could be won
    move_number: int
    before: Position
    moves: tuple[Move, ...]


class Advice(NamedTuple):
    """With neither a move nor a blunder, the search could not tell."""

    move: Move | None = None
    frees: Card | None = None  # these three say what the move is for, where that is simple
    empties: Place | None = None
    digs_toward: Card | None = None
    blunder: Blunder | None = None
    is_rewound: bool = False


def with_purpose(position: Position, move: Move) -> Advice:
    if move.goes_home:
        return Advice(move)
    origin, after = position.place_of(move.card), position.play(move)
    if freed := collect(after)[1]:
        return Advice(move, frees=freed[0].card)
    if after.top(origin) is None:
        return Advice(move, empties=origin)
    wanted = [card for card in after.columns[origin] if after.fits_home(card)]
    return Advice(move, digs_toward=wanted[-1] if wanted else None)
