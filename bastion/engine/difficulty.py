"""How hard a deal is for a player."""

from enum import StrEnum

from bastion.engine.position import Position
from bastion.engine.solver import solve


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


def ease(position: Position) -> float:
    """From 0 to 1: how little searching a win takes."""
    return 1000 / (1000 + solve(position).positions)


def level(position: Position) -> int:
    """From 1, the easiest, to 7."""
    return 7 - int(7 * ease(position))


def grade(level: int) -> Difficulty:
    return Difficulty.EASY if level <= 2 else Difficulty.MEDIUM if level <= 5 else Difficulty.HARD
