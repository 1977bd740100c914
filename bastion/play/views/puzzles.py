"""What a player is told of their puzzles and races."""

from dataclasses import dataclass
from typing import NamedTuple

from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles import Flaw, Idea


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
    best_race: int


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
