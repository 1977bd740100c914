"""What a player is told of their puzzles."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.scores import Streak
from bastion.core.views import About
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.puzzles import Aim, Basic, Idea, Reason, WrongMove
from bastion.features.rankings.views import DayStanding

MISSES_A_STEP = 3  # at the last of them, the bot plays a right move
PUZZLES_BEFORE_A_RATING = 5
SPREAD_ROWS = 6  # from no misses to five or more


class Miss(NamedTuple):
    """This wrong move has been taken back."""

    wrong: WrongMove
    number: int  # on its step, from 1

    @property
    def played_instead(self) -> Move | None:
        return self.wrong.advice.move if self.number >= MISSES_A_STEP else None


class Feedback(NamedTuple):
    """The latest try led to this. A board that is opened again says the same."""

    miss: Miss | None = None
    played: Reason | None = None  # the move that stayed on the board, the player's or the bot's
    is_new_miss: bool = False
    previous_board: Feedback | None = None  # how it ended, if the move just made ended it and opened this one


class Clues(NamedTuple):
    """The misses on this step have earned these clues, for a board to mark."""

    tried: Move
    aim: Aim
    card: Card | None  # the one to move, once it has been named


class NewRating(NamedTuple):
    rating: int | None  # None until enough puzzles have been played
    gain: int | None  # None for the first rating, and once later puzzles have moved it
    puzzles_to_go: int = 0


class Weakness(NamedTuple):
    idea: Idea
    won: int  # with no miss and no hint
    tried: int


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    ratings: list[int]  # after each rated puzzle, from the first rating that was shown
    tried: int
    won: int
    weakest: Weakness | None  # in rated puzzles and recent Minis

    @property
    def puzzles_to_go(self) -> int:
        return max(0, PUZZLES_BEFORE_A_RATING - self.tried)


class MiniResult(NamedTuple):
    misses: int
    had_help: bool
    in_time: bool

    @property
    def is_perfect(self) -> bool:
        return not self.misses and not self.had_help


@dataclass(frozen=True, slots=True)
class MiniRecord:
    played: int
    perfect: int
    streak: Streak
    spread: list[int]  # how many Minis had each number of misses
    month: date  # its first day
    days: dict[date, MiniResult | None]  # those of the month that can be opened; None if not finished
    today: date
    earlier: date | None  # the months on either side, if they have such days
    later: date | None


@dataclass(frozen=True, slots=True)
class Solution:
    steps: tuple[Reason, ...]
    idea: Idea
    day: date | None  # of a Mini
    preferences: Preferences


@dataclass(frozen=True, slots=True)
class Steps:
    """This says how each step of a puzzle has gone."""

    done: int
    misses: tuple[int, ...]  # at each step, those to come too: there are as many as its par
    hinted: frozenset[int]
    idea: Idea | None  # a secret until it is over
    earlier_misses: int = 0  # on this game's earlier boards, or in this Mini before a deletion

    @property
    def total_misses(self) -> int:
        return self.earlier_misses + sum(self.misses)

    @property
    def misses_here(self) -> int:
        """The misses on the step that is being played."""
        return sum(self.misses[self.done : self.done + 1])

    @property
    def is_untried(self) -> bool:
        return not self.done and not self.misses[0]


@dataclass(frozen=True, slots=True)
class AboutSteps(About):
    steps: Steps
    feedback: Feedback

    @property
    def miss(self) -> Miss | None:
        return self.feedback.miss

    @property
    def was_taken_back(self) -> bool:
        return (self.feedback.previous_board or self.feedback).is_new_miss

    @property
    def clues(self) -> Clues | None:
        if (miss := self.miss) is None or miss.played_instead:
            return None
        wrong = miss.wrong
        is_named = miss.number > 1 or wrong.is_right_card
        return Clues(wrong.move, wrong.advice.aim, wrong.advice.move.card if is_named else None)


@dataclass(frozen=True, slots=True)
class AboutPuzzle(AboutSteps):
    number: int | None  # None for a mistake from the player's own game
    is_rated: bool
    new_rating: NewRating | None  # as it changes, and at the end
    practised: Idea | None


@dataclass(frozen=True, slots=True)
class AboutMini(AboutSteps):
    day: date
    is_ranked: bool
    standing: DayStanding | None  # once it is solved
    is_latest: bool  # no later Mini is open where the player is


@dataclass(frozen=True, slots=True)
class AboutWarmUp(AboutSteps):
    puzzle: int  # from 1
    out_of: int
    basic: Basic
    card: Card  # the first to move
    leads_to: date | None  # the Mini that was asked for; None is today's

    @property
    def suggested_card(self) -> Card | None:
        """Point at the card that the words say to tap. The last board is for the player to work out."""
        return self.card if self.steps.is_untried and self.puzzle < self.out_of else None
