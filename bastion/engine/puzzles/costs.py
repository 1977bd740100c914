"""What a wrong move costs. A small search proves it when it is asked for, so any stored puzzle will do."""

from enum import StrEnum
from typing import NamedTuple

from bastion.engine.position import Position
from bastion.engine.puzzles.wins import TooLarge, Wins
from bastion.engine.solver.first_win import first_win

# In positions, so that an answer is the same on every machine. They keep a search short enough for a tap.
_FOR_ANY_WIN, _FOR_THE_SHORTEST = 2_000, 600


class Proof(StrEnum):
    EXACT = "exact"  # it still wins, in that many moves and no fewer
    WINS = "wins"  # it still wins, in that many moves or more
    AT_LEAST = "at-least"  # it may not win at all, and cannot in fewer
    LOST = "lost"


class Cost(NamedTuple):
    proof: Proof
    moves: int | None  # of the whole puzzle; None if it is lost


def cost_from(position: Position, *, played: int, at_least: int) -> Cost:
    """Find the cost of going on from a position, of which the caller knows that it needs so many moves."""
    line, is_complete, _ = first_win(position, _FOR_ANY_WIN)
    if line is None and is_complete:
        return Cost(Proof.LOST, None)
    wins, moves = Wins(position, _FOR_THE_SHORTEST), at_least
    try:
        while (line is None or moves < len(line)) and wins.par(wins.start, at_most=moves) is None:
            moves += 1
            if line is None and moves > at_least + 2:  # with no win in hand, nothing else ends the loop
                raise TooLarge
    except TooLarge:
        return Cost(Proof.AT_LEAST if line is None else Proof.WINS, played + moves)
    return Cost(Proof.EXACT, played + moves)
