"""Win-in-N puzzles with proven answers. docs/solver.md says how they are chosen."""

from bastion.engine.puzzles.ideas import Idea
from bastion.engine.puzzles.making import puzzle_at
from bastion.engine.puzzles.proven import PARS, Flaw, Mistake, Puzzle
from bastion.engine.puzzles.series import LAST_PUZZLE, mini, par_of, puzzle, starter

__all__ = [
    "LAST_PUZZLE",
    "PARS",
    "Flaw",
    "Idea",
    "Mistake",
    "Puzzle",
    "mini",
    "par_of",
    "puzzle",
    "puzzle_at",
    "starter",
]
