"""Whether a position can be won, and in how few moves. docs/solver.md explains the search."""

from bastion.engine.solver.efforts import BUDGETS, WIDTHS, shorter_win, solve
from bastion.engine.solver.solution import Effort, Solution, Verdict

__all__ = ["BUDGETS", "WIDTHS", "Effort", "Solution", "Verdict", "shorter_win", "solve"]
