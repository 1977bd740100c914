"""What each mode tells a player about the game that they are in."""

from dataclasses import dataclass
from datetime import date, datetime

from bastion.engine.cards import Card
from bastion.engine.position import Variant
from bastion.engine.puzzles import Idea

MISSES_A_STEP = 3  # at the last of them, the bot plays a right move


@dataclass(frozen=True, slots=True)
class AboutDeal:
    variant: Variant
    deal: int


@dataclass(frozen=True, slots=True)
class AboutDaily:
    day: date
    deal: int | None  # None while it is a secret
    ends_at: datetime | None  # None unless a win would still be ranked


@dataclass(frozen=True, slots=True)
class AboutLesson:
    number: int
    out_of: int
    step: int | None  # None once the player has left the lesson's path
    card: Card | None  # to tap next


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
class AboutSteps:
    steps: Steps


@dataclass(frozen=True, slots=True)
class AboutPuzzle(AboutSteps):
    number: int | None  # None for a slip from the player's own game
    is_rated: bool


@dataclass(frozen=True, slots=True)
class AboutMini(AboutSteps):
    day: date
    is_ranked: bool


@dataclass(frozen=True, slots=True)
class AboutRace(AboutSteps):
    race_id: int
    puzzle: int  # from 1
    solved: int
    misses: int
    ends_at: int
    seconds_left: int


About = AboutDeal | AboutDaily | AboutLesson | AboutPuzzle | AboutMini | AboutRace
