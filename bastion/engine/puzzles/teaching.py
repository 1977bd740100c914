"""What a puzzle can tell its player at a step: the aim, the move, why it is right, and what a miss costs.

Each function takes a position on a shortest win of the puzzle, and raises ValueError for any other.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles.clues import Nudge, Spoiled, choose_nudge, what_spoils
from bastion.engine.puzzles.costs import Cost, cost_from
from bastion.engine.puzzles.proven import Puzzle, key_of
from bastion.engine.puzzles.reasons import (
    Goal,
    Reason,
    Turn,
    cards_on,
    reason_for,
    turn_of,
)

# Everyone plays the same Mini, so in a rush nearly every answer is already known.
_REMEMBERED = 512


class Aim(NamedTuple):
    card: Card  # of the cards that a shortest win can send home next, the one that takes fewest moves
    first: Goal | None  # what to do before the cards on it can move; None if the top one moves now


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
    spoiled: Spoiled | None
    nudge: Nudge | None  # for a step on which this is the first miss; None if any would give the card away
    advice: Advice

    @property
    def is_right_card(self) -> bool:
        return self.move.card == self.advice.move.card


@lru_cache(maxsize=_REMEMBERED)
def advise(puzzle: Puzzle, position: Position) -> Advice:
    """Return the aim of a step, and a right move that serves it."""
    turns = _plainest_win(puzzle, position)
    if not turns:
        raise ValueError("The puzzle is solved.")
    reason = _reason(puzzle, turns)
    card = next(turn.home[0] for turn in turns if turn.home)
    digs = reason.move.card in cards_on(position, card)
    return Advice(Aim(card, None if digs else reason.goal), reason)


def why_right(puzzle: Puzzle, position: Position, move: Move) -> Reason:
    """Say what any right move achieves, and what it is for."""
    if not puzzle.is_right(position, move):
        raise ValueError(f"{move} is not a right move.")
    return _reason(puzzle, _win_by(puzzle, position, move))


@lru_cache(maxsize=_REMEMBERED)
def judge_miss(puzzle: Puzzle, position: Position, move: Move) -> WrongMove:
    """Prove what a legal move that is not right costs, and say what would help."""
    wrong = turn_of(position, move)
    if puzzle.is_right(position, move):
        raise ValueError(f"{move} is a right move.")
    win, right = _plainest_win(puzzle, position), puzzle.right_moves(position)
    cost = cost_from(wrong.after, played=puzzle.par - len(win) + 1, at_least=len(win))
    if same_card := next((each for each in right if each.card == move.card), None):
        win = _win_by(puzzle, position, same_card)
    spoiled = what_spoils(wrong, win, only_wastes_a_move=cost.moves == puzzle.par + 1)
    nudge = choose_nudge(position, right, move, spoiled)
    return WrongMove(position, move, cost, puzzle.par, spoiled, nudge, advise(puzzle, position))


@lru_cache(maxsize=_REMEMBERED)
def tallest_column(puzzle: Puzzle) -> int:
    """Return the most cards that a column holds at any moment of any shortest win."""
    reached, seen, tallest = [puzzle.position], set(), max(map(len, puzzle.position.columns))
    for position in reached:
        for move in puzzle.right_moves(position):
            tallest = max(tallest, *map(len, position.play(move).columns))
            after = turn_of(position, move).after
            if not after.is_won and (key := key_of(after)) not in seen:
                seen.add(key)
                reached.append(after)
    return tallest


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


def _win_by(puzzle: Puzzle, position: Position, first: Move) -> tuple[Turn, ...]:
    turn = turn_of(position, first)
    return (turn, *_plainest_win(puzzle, turn.after))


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
