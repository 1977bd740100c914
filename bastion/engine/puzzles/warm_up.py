"""Three tiny puzzles for someone who has never played. Each move takes two taps, eight in all."""

from enum import StrEnum
from functools import cache
from typing import NamedTuple

from bastion.engine.position import Position
from bastion.engine.puzzles.making import puzzle_from
from bastion.engine.puzzles.proven import Puzzle
from bastion.engine.puzzles.wins import Wins


class Basic(StrEnum):
    FREE_A_CARD = "free-a-card"
    BUILD_ON_A_NEIGHBOUR = "build-on-a-neighbour"
    DO_NOT_BURY = "do-not-bury"


class WarmUp(NamedTuple):
    basic: Basic  # what it teaches; a board this small needs none of the ideas, so `puzzle.idea` is no guide
    puzzle: Puzzle


_BOARDS = (
    (Basic.FREE_A_CARD, "- - - - QHJHTHKH - - - - - - -", 1),  # no move can miss
    (Basic.BUILD_ON_A_NEIGHBOUR, "- - - JSTS9SQS - KS - - - - - -", 1),
    (Basic.DO_NOT_BURY, "- - - KCQCTD9DKDQD - JD - - - - - -", 2),
)


@cache
def warm_ups() -> tuple[WarmUp, ...]:
    return tuple(WarmUp(basic, _puzzle(Position.parse(board), par)) for basic, board, par in _BOARDS)


def _puzzle(position: Position, par: int) -> Puzzle:
    wins = Wins(position)
    return puzzle_from(wins.forks(wins.start, par, at_most=20))
