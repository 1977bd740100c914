"""What a puzzle can tell its player at a step: the aim, the move, why it is right, and what a miss costs.

Each function takes a position on a shortest win of the puzzle, and raises ValueError for any other.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles.costs import Cost, cost_from
from bastion.engine.puzzles.proven import Puzzle, key_of
from bastion.engine.puzzles.reasons import (
    Drawback,
    Goal,
    Reason,
    Turn,
    are_alike,
    buried_by,
    cards_on,
    reason_for,
    turn_of,
)

# Everyone plays the same Mini, so in a rush nearly every answer is already known.
_REMEMBERED = 512


class Aim(NamedTuple):
    card: Card  # of the cards that a shortest win can send home next, the one that takes fewest moves
    in_the_way: tuple[Card, ...]  # the cards on it, from the top down
    first: Goal | None  # what to do before those can move; None if the top one moves now


class Advice(NamedTuple):
    aim: Aim
    reason: Reason  # for the right move that serves the aim

    @property
    def move(self) -> Move:
        return self.reason.move


class WrongMove(NamedTuple):
    position: Position
    move: Move
    cost: Cost
    par: int
    buries: Card | None  # a lower card of its own suit, which it covers
    advice: Advice

    @property
    def is_right_card(self) -> bool:
        return self.move.card == self.advice.move.card

    @property
    def drawback(self) -> Drawback | None:
        """Return what is the matter with the place, if the card was the advised one."""
        drawbacks = self.advice.reason.drawbacks
        return next((each for each in drawbacks if are_alike(self.position, each.move, self.move)), None)


@lru_cache(maxsize=_REMEMBERED)
def advise(puzzle: Puzzle, position: Position) -> Advice:
    """Return the aim of a step, and a right move that serves it."""
    turns = _plainest_win(puzzle, position)
    if not turns:
        raise ValueError("The puzzle is solved.")
    reason = _reason(puzzle, turns)
    card = next(turn.home[0] for turn in turns if turn.home)
    in_the_way = cards_on(position, card)
    return Advice(Aim(card, in_the_way, None if reason.move.card in in_the_way else reason.goal), reason)


def why_right(puzzle: Puzzle, position: Position, move: Move) -> Reason:
    """Say what any right move achieves, and what it is for."""
    if not puzzle.is_right(position, move):
        raise ValueError(f"{move} is not a right move.")
    turn = turn_of(position, move)
    return _reason(puzzle, (turn, *_plainest_win(puzzle, turn.after)))


@lru_cache(maxsize=_REMEMBERED)
def judge_miss(puzzle: Puzzle, position: Position, move: Move) -> WrongMove:
    """Prove what a legal move that is not right costs, and say what would help."""
    after = turn_of(position, move).after
    if puzzle.is_right(position, move):
        raise ValueError(f"{move} is a right move.")
    to_go = len(_plainest_win(puzzle, position))
    cost = cost_from(after, played=puzzle.par - to_go + 1, at_least=to_go)
    return WrongMove(position, move, cost, puzzle.par, buried_by(position, move), advise(puzzle, position))


def walk_through(puzzle: Puzzle, played: Iterable[Move] = ()) -> list[Reason]:
    """Explain a whole solution: the right moves that were played, and then the advised ones."""
    position, turns = puzzle.position, []
    for move in played:
        if not move.goes_home:
            if not puzzle.is_right(position, move):
                raise ValueError(f"{move} is not a right move.")
            turns.append(turn_of(position, move))
            position = turns[-1].after
    turns += _plainest_win(puzzle, position)
    return [_reason(puzzle, tuple(turns[at:])) for at in range(len(turns))]


def _reason(puzzle: Puzzle, turns: tuple[Turn, ...]) -> Reason:
    """Find no fault with a destination that another shortest win takes."""
    reason = reason_for(turns)
    proven = (each for each in reason.drawbacks if not puzzle.is_right(reason.position, each.move))
    return reason._replace(drawbacks=tuple(proven))


@lru_cache(maxsize=_REMEMBERED)
def _plainest_win(puzzle: Puzzle, position: Position) -> tuple[Turn, ...]:
    """Find the shortest win that always sends the next card home soonest, so every move serves that card."""
    if position.is_won:
        return ()
    ways: list[tuple[Position, tuple[Turn, ...]]] = [(position, ())]
    seen = set()
    for here, way in ways:
        for move in sorted(puzzle.right_moves(here), key=lambda move: _depth_of_wanted(here, move.card)):
            turn = turn_of(here, move)
            if turn.home:
                return (*way, turn, *_plainest_win(puzzle, turn.after))
            if (key := key_of(turn.after)) not in seen:
                seen.add(key)
                ways.append((turn.after, (*way, turn)))
    raise ValueError("The puzzle's answers lead to no win.")


def _depth_of_wanted(position: Position, card: Card) -> int:
    """Count the cards from a top card down to one that could go home."""
    place = position.place_of(card)
    pile = position.columns[place] if place.is_column else ()
    return next((depth for depth, each in enumerate(reversed(pile)) if position.fits_home(each)), 52)
