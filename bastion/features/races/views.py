"""What racers and their channel are told of a race."""

from dataclasses import dataclass
from typing import NamedTuple

from bastion.core.views import Countdown
from bastion.features.puzzles.views import AboutSteps
from bastion.services.messages import MessageKey

KIND = "race"  # of its message
FINISH = "race-finish"  # the job that turns a racer's board into their result
SECONDS_BETWEEN_EDITS = 5


class Racer(NamedTuple):
    place: int
    player_id: int
    solved: int
    misses: int
    is_running: bool
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Race:
    id: int
    server_id: int | None
    language: str
    racers: list[Racer]  # those who may be named
    closes_at: int | None  # None until someone has started
    is_full: bool
    is_open: bool
    is_running: bool
    changes_at: int | None  # when joining next closes, or someone's time runs out

    @property
    def key(self) -> MessageKey:
        return MessageKey(KIND, self.server_id or 0, self.id)

    @property
    def is_over(self) -> bool:
        return not self.is_open and not self.is_running


class RaceResult(NamedTuple):
    race: Race | None
    best_before: int


@dataclass(frozen=True, slots=True)
class AboutRace(AboutSteps):
    race_id: int
    puzzle: int  # from 1
    solved: int
    misses: int
    clock: Countdown
    result: RaceResult | None
    lost_the_last: bool  # the bot moved in the puzzle before this one

    @property
    def countdown(self) -> Countdown:
        return self.clock
