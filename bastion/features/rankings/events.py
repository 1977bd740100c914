"""What happens in a day's contests."""

from dataclasses import dataclass
from datetime import date

from bastion.core.events import Event


@dataclass(frozen=True, slots=True)
class DayBegun(Event):
    player_id: int
    day: date


@dataclass(frozen=True, slots=True)
class DayWon(Event):
    player_id: int
    day: date
    moves: int
    aided: bool
    in_time: bool


@dataclass(frozen=True, slots=True)
class MiniSolved(Event):
    player_id: int
    day: date
    misses: int
    aided: bool
    in_time: bool


@dataclass(frozen=True, slots=True)
class ResultStruck(Event):
    """An admin has struck a result, or has put it back."""

    player_id: int
    server_id: int
    day: date


@dataclass(frozen=True, slots=True)
class ListPlayed(Event):
    """Several moves of a day's game came in one command."""

    game_id: int
    moves: int
    tries: int
