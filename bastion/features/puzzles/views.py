"""What a player is told of their puzzles and races."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.core.views import About
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles import Flaw, Idea
from bastion.features.rankings.views import DayStanding


class Miss(NamedTuple):
    """A wrong move, which has been taken back."""

    position: Position
    move: Move
    flaw: Flaw
    played_instead: Move | None  # at the last miss that a step allows


class NewRating(NamedTuple):
    rating: int
    gain: int | None  # None once later puzzles have moved the rating


class Weakness(NamedTuple):
    idea: Idea
    won: int
    tried: int


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    ratings: list[int]  # after each rated puzzle
    won: int
    weakest: Weakness | None


MISSES_A_STEP = 3  # at the last of them, the bot plays a right move


@dataclass(frozen=True, slots=True)
class Steps:
    """How a puzzle is going."""

    done: int
    misses: tuple[int, ...]  # at each step, those to come too: there are as many as its par
    hinted: frozenset[int]
    idea: Idea | None  # a secret until it is over
    earlier_misses: int = 0  # in a race's earlier puzzles, or in this Mini before a deletion

    @property
    def total_misses(self) -> int:
        return self.earlier_misses + sum(self.misses)


@dataclass(frozen=True, slots=True)
class AboutSteps(About):
    steps: Steps
    miss: Miss | None  # the move that has just been made, if it was wrong

    @property
    def was_taken_back(self) -> bool:
        return self.miss is not None


@dataclass(frozen=True, slots=True)
class AboutPuzzle(AboutSteps):
    number: int | None  # None for a mistake from the player's own game
    is_rated: bool
    new_rating: NewRating | None


@dataclass(frozen=True, slots=True)
class AboutMini(AboutSteps):
    day: date
    is_ranked: bool
    standing: DayStanding | None  # once it is solved
