"""Why a move is made, read from the position and one winning line that starts with it.

A reason states facts of the position, and what that line goes on to do. It never says that no other
line wins, so it holds for a full game, where only one line is known, as well as for a puzzle.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from bastion.engine.aids import collect
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position


class Purpose(StrEnum):
    FREE = "free"  # `card` lies beneath, and goes home from there
    UNCOVER = "uncover"  # `card` lies beneath, and `helped` goes on it
    RELEASE = "release"  # `card` lies directly beneath, and moves later
    EMPTY_COLUMN = "empty-column"  # `helped` takes the last empty column, which would not have been there
    FREE_CELL = "free-cell"  # `helped` takes the last free cell, which would not have been there
    CARRY = "carry"  # `helped` goes on the moved card in its new place


class Goal(NamedTuple):
    """This says what a move is for."""

    purpose: Purpose
    card: Card | None = None
    helped: Card | None = None


class Harm(StrEnum):
    BURIES = "buries"  # `card` is a lower one of the same suit, so the moved card would have to move again
    COVERS = "covers"  # `card` is the neighbour, which moves while the moved card would still lie on it
    TAKES_NEIGHBOUR = "takes-neighbour"  # `card` goes on the same neighbour later
    TAKES_CELL = "takes-cell"  # `card` takes the last free cell later
    TAKES_COLUMN = "takes-column"  # `card` takes the last empty column later
    CANNOT_CARRY = "cannot-carry"  # `card` goes on the moved card later, which a cell does not allow


class Drawback(NamedTuple):
    """This says how the line would fail if the card went somewhere else."""

    move: Move
    harm: Harm
    card: Card


class Turn(NamedTuple):
    position: Position
    move: Move
    home: tuple[Card, ...]  # the cards that then go home, in order
    after: Position


class Reason(NamedTuple):
    position: Position
    move: Move
    home: tuple[Card, ...]  # the cards that then go home, in order
    after: Position
    goal: Goal | None  # None where the line shows no use for the move, which a shortest win always does
    drawbacks: tuple[Drawback, ...]  # of the card's other destinations


def explain(position: Position, line: Iterable[Move]) -> list[Reason]:
    """Return a reason for each counted move of a winning line, in any of the games.

    Cards go home as soon as they can, so the line's own moves home are passed over.
    """
    turns = _turns(position, line)
    return [reason_for(turns[at:]) for at in range(len(turns))]


def why_move(position: Position, line: Sequence[Move]) -> Reason | None:
    """Return the reason for the first move of a winning line, unless that card could simply go home."""
    if not line or collect(position)[0].place_of(line[0].card) is Place.HOME:
        return None
    return reason_for(_turns(position, line))


def turn_of(position: Position, move: Move) -> Turn:
    after, home = collect(position.play(move))
    return Turn(position, move, tuple(each.card for each in home), after)


def reason_for(turns: Sequence[Turn]) -> Reason:
    """Return the reason for the first of some turns that win."""
    position, move = turns[0].position, turns[0].move
    others = (each for each in distinct_moves(position, move.card) if not are_alike(position, each, move))
    drawbacks = (_drawback(turns, other) for other in others)
    return Reason(*turns[0], _goal(turns), tuple(filter(None, drawbacks)))


def distinct_moves(position: Position, card: Card) -> list[Move]:
    """List a top card's moves. One empty cell and one empty column stand for all."""
    same_again = {*position.empty_cells[1:], *position.empty_columns[1:]}
    return [Move(card, to) for to in position.destinations(card) if to not in same_again]


def are_alike(position: Position, one: Move, other: Move) -> bool:
    """Say whether two moves differ at most in which empty cell, or which empty column, they take."""
    return (
        one.card == other.card
        and one.to.is_cell == other.to.is_cell
        and position.top(one.to) == position.top(other.to)
    )


def cards_on(position: Position, card: Card) -> tuple[Card, ...]:
    """List the cards that lie on a card, from the top down."""
    pile = _pile(position, position.place_of(card))
    return pile[: pile.index(card) : -1] if card in pile else ()


def buried_by(position: Position, move: Move) -> Card | None:
    """Find the lowest card of its own suit that a move would cover, though it has to go home first."""
    card = move.card
    return min((c for c in _pile(position, move.to) if c.suit == card.suit and c < card), default=None)


def _turns(position: Position, line: Iterable[Move]) -> list[Turn]:
    position, turns = collect(position)[0], []
    for move in line:
        if position.place_of(move.card) not in (Place.HOME, move.to):
            turns.append(turn_of(position, move))
            position = turns[-1].after
    return turns


def _pile(position: Position, place: Place) -> tuple[Card, ...]:
    return position.columns[place] if place.is_column else ()


def _goal(turns: Sequence[Turn]) -> Goal | None:
    """Prefer the next card to go home, then the soonest use of what the move leaves, then a later card."""
    position, (card, _) = turns[0].position, turns[0].move
    beneath = _pile(position, position.place_of(card))[:-1]
    last = next((at for at, turn in enumerate(turns) if turn.home), len(turns) - 1)
    if turns[last].home and turns[last].home[0] in beneath:
        return Goal(Purpose.FREE, turns[last].home[0])
    for part in (turns[: last + 1], turns):
        if use := next(_uses(part, beneath), None):
            return use
        if beneath and any(turn.move.card == beneath[-1] for turn in part):
            return Goal(Purpose.RELEASE, beneath[-1])
    return None


def _uses(turns: Sequence[Turn], beneath: tuple[Card, ...]) -> Iterator[Goal]:
    """Yield what the line does, before the moved card goes home, that the move made possible."""
    card, to = turns[0].move
    origin = turns[0].position.place_of(card)
    unmoved, has_stayed = list(beneath), True
    for position, move, home, _ in turns[1:]:
        base = position.top(move.to)
        if move.card == card:
            has_stayed = False
        elif base is None and move.to.is_cell:
            if origin.is_cell and len(position.empty_cells) == 1:
                yield Goal(Purpose.FREE_CELL, helped=move.card)
        elif base is None:
            if origin.is_column and not unmoved and len(position.empty_columns) == 1:
                yield Goal(Purpose.EMPTY_COLUMN, helped=move.card)
        elif base in unmoved:
            yield Goal(Purpose.UNCOVER, base, move.card)
        elif base == card and has_stayed and to.is_column:
            yield Goal(Purpose.CARRY, helped=move.card)
        if move.card in unmoved:
            unmoved.remove(move.card)
        for each in home:
            if each == card:
                return
            if each in unmoved:
                yield Goal(Purpose.FREE, each)


def _drawback(turns: Sequence[Turn], other: Move) -> Drawback | None:
    """Find where the line would break, had its first card gone to another place and stayed as long."""
    start, card = turns[0].position, other.card
    stay = [turns[0], *takewhile(lambda turn: turn.move.card != card, turns[1:])]
    if len(stay) == len(turns) and (buried := buried_by(start, other)):
        return Drawback(other, Harm.BURIES, buried)
    neighbour, found = start.top(other.to), []
    for position, move, home, _ in stay:
        base = position.top(move.to)
        free = position.empty_cells if other.to.is_cell else position.empty_columns
        if base == card and other.to.is_cell:
            # This outranks a lack of room, which two cards could often mend by changing places.
            return Drawback(other, Harm.CANNOT_CARRY, move.card)
        if neighbour and base == neighbour:
            found.append((Harm.TAKES_NEIGHBOUR, move.card))
        elif neighbour and (move.card == neighbour or (neighbour < card and neighbour in home)):
            found.append((Harm.COVERS, neighbour))
        elif not neighbour and free == [move.to]:
            found.append((Harm.TAKES_CELL if other.to.is_cell else Harm.TAKES_COLUMN, move.card))
        if card in home:
            break
    return Drawback(other, *found[0]) if found else None
