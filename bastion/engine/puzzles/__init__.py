"""Win-in-N puzzles with proven answers, and the reasons for moves. docs/solver.md has the methods."""

from bastion.engine.puzzles.clues import Damage, Nudge, Spoiled, Trait
from bastion.engine.puzzles.costs import Cost, Proof
from bastion.engine.puzzles.ideas import NUMBERED_IDEAS, Idea
from bastion.engine.puzzles.making import ideas_of, puzzle_at
from bastion.engine.puzzles.minis import mini
from bastion.engine.puzzles.proven import PARS, Flaw, Mistake, Puzzle
from bastion.engine.puzzles.reasons import Drawback, Goal, Harm, Purpose, Reason, cards_on, explain, why_move
from bastion.engine.puzzles.series import LAST_PUZZLE, find_puzzle, par_of, puzzle, starter
from bastion.engine.puzzles.teaching import (
    Advice,
    Aim,
    WrongMove,
    advise,
    judge_miss,
    tallest_column,
    walk_through,
    why_right,
)
from bastion.engine.puzzles.warm_up import Basic, WarmUp, warm_ups

__all__ = [
    "LAST_PUZZLE",
    "NUMBERED_IDEAS",
    "PARS",
    "Advice",
    "Aim",
    "Basic",
    "Cost",
    "Damage",
    "Drawback",
    "Flaw",
    "Goal",
    "Harm",
    "Idea",
    "Mistake",
    "Nudge",
    "Proof",
    "Purpose",
    "Puzzle",
    "Reason",
    "Spoiled",
    "Trait",
    "WarmUp",
    "WrongMove",
    "advise",
    "cards_on",
    "explain",
    "find_puzzle",
    "ideas_of",
    "judge_miss",
    "mini",
    "par_of",
    "puzzle",
    "puzzle_at",
    "starter",
    "tallest_column",
    "walk_through",
    "warm_ups",
    "why_move",
    "why_right",
]
