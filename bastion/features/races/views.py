"""What racers and their channel are told of a race."""

from dataclasses import dataclass
from typing import NamedTuple

from bastion.features.puzzles.views import AboutSteps


@dataclass(frozen=True, slots=True)
class AboutRace(AboutSteps):
    race_id: int
    puzzle: int  # from 1
    solved: int
    misses: int
    ends_at: int
    seconds_left: int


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
    channel_id: int | None  # this and the message are known once Discord has it
    message_id: int | None
    language: str
    racers: list[Racer]  # those who may be named
    closes_at: int | None  # None until someone has started
    is_full: bool
    is_open: bool
    is_running: bool

    @property
    def is_over(self) -> bool:
        return not self.is_open and not self.is_running


class RaceResult(NamedTuple):
    race: Race | None
    best_before: int
