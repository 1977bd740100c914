"""Bastion solitaire and its kin: deal, play and solve."""

from bastion.engine.cards import Card, Suit
from bastion.engine.deals import deal
from bastion.engine.errors import AmbiguousMove, IllegalMove, InvalidMove, MoveError
from bastion.engine.levels import Level, level
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position
from bastion.engine.puzzles import Flaw, Idea, Mistake, Puzzle, mini, puzzle
from bastion.engine.rules import Variant
from bastion.engine.solver import Effort, Solution, Verdict, solve

__all__ = [
    "AmbiguousMove",
    "Card",
    "Effort",
    "Flaw",
    "Idea",
    "IllegalMove",
    "InvalidMove",
    "Level",
    "Mistake",
    "Move",
    "MoveError",
    "Place",
    "Position",
    "Puzzle",
    "Solution",
    "Suit",
    "Variant",
    "Verdict",
    "deal",
    "level",
    "mini",
    "puzzle",
    "solve",
]
