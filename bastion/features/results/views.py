"""What Results and a post's thread show."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.features.puzzles.views import Steps
from bastion.features.rankings.views import Leaderboard

MOST_NAMED = 40  # in one public message


@dataclass(frozen=True, slots=True)
class Results:
    board: Leaderboard
    steps: Mapping[int, Steps]  # by player, for one day's Mini
    can_compare: bool  # the player has finished that Mini
    as_text: bool


class Finisher(NamedTuple):
    player_id: int
    name: str | None
    steps: Steps | None  # None if their game cannot be read
    is_first: bool = False  # the first Mini that they have solved
    milestone: int | None = None  # the length of a streak that reached one on that day


class Finishers(NamedTuple):
    named: list[Finisher]  # the best first
    total: int


class HardestStep(NamedTuple):
    number: int  # from 1
    caught: int
    players: int


class WrongMove(NamedTuple):
    position: Position
    move: Move
    players: int


class StepFigures(NamedTuple):
    at_once: int  # players who made it with no miss and no hint
    commonest_miss: WrongMove | None


@dataclass(frozen=True, slots=True)
class Comparison:
    day: date
    is_past: bool
    own: Steps
    players: int
    steps: list[StepFigures]
    preferences: Preferences
