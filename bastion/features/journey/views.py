"""What a player is told of the Journey."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.views import About
from bastion.engine.cards import Card
from bastion.engine.levels import CHAPTERS, LAST_LEVEL, Level, chapter_of, levels_in
from bastion.engine.moves import Move
from bastion.engine.puzzles import Basic, Cost, Reason
from bastion.features.puzzles.views import AboutSteps

MOST_STARS = 3


@dataclass(frozen=True, slots=True)
class Progress:
    by_level: Mapping[int, int]  # the best stars of each level that is behind the player; 0 if it was skipped

    @property
    def stars(self) -> int:
        return sum(self.by_level.values())

    @property
    def by_chapter(self) -> tuple[int, ...]:
        return tuple(sum(map(self.stars_of, levels_in(chapter))) for chapter in CHAPTERS)

    @property
    def next_level(self) -> int | None:
        """The level after the furthest. Past the last, it is the first that is still to be won."""
        if (furthest := max(self.by_level, default=0)) < LAST_LEVEL:
            return furthest + 1
        return next((number for number in range(1, LAST_LEVEL + 1) if not self.stars_of(number)), None)

    @property
    def next_chapter(self) -> int | None:
        return self.next_level and chapter_of(self.next_level)

    def stars_of(self, number: int) -> int:
        return self.by_level.get(number, 0)

    def has_reached(self, number: int) -> bool:
        """Tell whether the level before is behind the player, or they have won the chapter's last."""
        return number == 1 or number - 1 in self.by_level or bool(self.stars_of(_last_in_chapter(number)))

    def is_open(self, number: int) -> bool:
        return self.has_reached(number) or number == _last_in_chapter(number)


def _last_in_chapter(number: int) -> int:
    return levels_in(chapter_of(number))[-1]


@dataclass(frozen=True, slots=True)
class Map:
    progress: Progress
    chapter: int  # whose levels are listed
    preferences: Preferences


@dataclass(frozen=True, slots=True)
class Opening:
    """A chapter's idea, shown on a board that is no level."""

    chapter: int
    steps: tuple[Reason, ...]
    level: int  # to play next: the chapter's first, or its last if only that is open
    preferences: Preferences


class Standing(NamedTuple):
    """How the player stands with the level on the board."""

    level: Level
    stars: int  # of the win on the board, or else 0
    best: int  # before or now
    is_reached: bool  # or else they have jumped ahead to it
    may_skip: bool


class Mistake(NamedTuple):
    """The first turn after which par was out of reach. It has just been taken back."""

    move_number: int
    moves: tuple[Move, ...]
    cost: Cost | None  # None if the search could not tell
    buries: Card | None


@dataclass(frozen=True, slots=True)
class AboutLevel(About):
    standing: Standing
    two_stars: int  # the most moves that earn them
    is_helped: bool
    offers_mistake: bool
    mistake: Mistake | None


@dataclass(frozen=True, slots=True)
class AboutJudgedLevel(AboutSteps):
    standing: Standing
    basic: Basic | None  # what it teaches, if it is a board of the warm-up
    card: Card | None  # the one that its words say to tap

    @property
    def suggested_card(self) -> Card | None:
        return self.card if self.steps.is_untried else None
