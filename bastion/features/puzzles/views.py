"""What a player is told of their puzzles."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.scores import Streak
from bastion.core.views import About
from bastion.engine.cards import Card
from bastion.engine.moves import Move
from bastion.engine.puzzles import Basic, Idea, Nudge, Reason, WrongMove
from bastion.features.rankings.views import DayStanding

MISSES_A_STEP = 3  # at the last of them, the bot plays a right move
PUZZLES_BEFORE_A_RATING = 5
SPREAD_ROWS = 6  # from no misses to five or more


class Miss(NamedTuple):
    """A wrong move, which has been taken back."""

    wrong: WrongMove
    number: int  # of misses on its step so far
    nudge: Nudge | None  # that the step's first miss earned

    @property
    def played_instead(self) -> Move | None:
        return self.wrong.advice.move if self.number >= MISSES_A_STEP else None


class Feedback(NamedTuple):
    """What the latest try led to. A board that is opened again says the same."""

    miss: Miss | None = None
    played: Reason | None = None  # the move that stayed on the board, the player's or the bot's
    is_new_miss: bool = False
    previous_board: Feedback | None = None  # how it ended, if the move just made ended it and opened this one


class Clues(NamedTuple):
    """What the misses on this step have earned, for a board to mark."""

    tried: Move
    ruled_out: frozenset[Card]
    aim: Card | None = None  # from the second miss on: the card to free, and the card to move
    to_move: Card | None = None


class Onward(Enum):
    """A button under a solved puzzle."""

    NEXT_PUZZLE = auto()
    NEXT_PRACTICE = auto()  # another puzzle about the same idea
    RESULTS = auto()
    SHARE = auto()
    SOLUTION = auto()
    MINI = auto()
    JOURNEY = auto()
    REMIND = auto()
    FULL_DEAL = auto()
    MENU = auto()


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


Week = dict[date, MiniResult | None]  # Monday to Sunday; None unless it was solved in time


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
    """How each step of a puzzle has gone."""

    done: int
    misses: tuple[int, ...]  # at each step, those to come too: there are as many as its par
    hinted: frozenset[int]
    idea: Idea | None  # a secret until it is over
    earlier_misses: int = 0  # on this game's earlier boards, or in this Mini before a deletion
    tallest: int | None = None  # the most cards that a column will hold
    shows_rules: bool = False  # to a newcomer, before the first move

    @property
    def total_misses(self) -> int:
        return self.earlier_misses + sum(self.misses)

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
        wrong, advice = miss.wrong, miss.wrong.advice
        ruled_out = miss.nudge.ruled_out(wrong.position) if miss.nudge else frozenset()
        if miss.number == 1:
            return Clues(wrong.move, ruled_out)
        return Clues(wrong.move, ruled_out, advice.aim.card, advice.move.card)


@dataclass(frozen=True, slots=True)
class AboutPuzzle(AboutSteps):
    number: int | None  # None for a mistake from the player's own game
    is_rated: bool
    new_rating: NewRating | None  # as it changes, and at the end
    practised: Idea | None

    @property
    def onward(self) -> list[Onward]:
        """The buttons under it once it is solved, in either front end. The first is the next thing to do."""
        return [Onward.NEXT_PRACTICE if self.practised else Onward.NEXT_PUZZLE, Onward.SOLUTION, Onward.MENU]


class NextMini(NamedTuple):
    """What follows a solved Mini, when no later one is open to its player."""

    week: Week
    seconds_away: int
    offers_reminder: bool


@dataclass(frozen=True, slots=True)
class AboutMini(AboutSteps):
    day: date
    is_ranked: bool
    standing: DayStanding | None = None  # once it is solved
    next_mini: NextMini | None = None

    @property
    def onward(self) -> list[Onward]:
        """The buttons under it once it is solved, in either front end. The first is the next thing to do."""
        about_it = [Onward.RESULTS, Onward.SHARE, Onward.SOLUTION]
        if self.next_mini is None:
            return [Onward.MINI, *about_it, Onward.JOURNEY, Onward.MENU]
        extra = Onward.REMIND if self.next_mini.offers_reminder else Onward.FULL_DEAL
        return [*about_it, Onward.JOURNEY, extra, Onward.MENU]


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
