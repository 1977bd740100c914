"""What has happened, for whoever must follow. An event knows nothing of its listeners."""

from dataclasses import dataclass
from datetime import date

from bastion.engine.position import Variant


class Event:
    pass


@dataclass(frozen=True, slots=True)
class GameChanged(Event):
    """Or it has come to hand."""

    player_id: int
    game_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class DealWon(Event):
    player_id: int
    variant: Variant
    deal: int
    moves: int
    aided: bool
    challenge_id: int | None = None  # that this win enters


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
class PuzzleDecided(Event):
    """A rated try has been won or lost."""

    player_id: int
    number: int
    is_won: bool


@dataclass(frozen=True, slots=True)
class RacerProgressed(Event):
    player_id: int
    race_id: int
    ends_at: int
    reached: int  # puzzles behind them
    solved: int
    misses: int


@dataclass(frozen=True, slots=True)
class RaceChanged(Event):
    """Some race's message is out of date."""


@dataclass(frozen=True, slots=True)
class TutorialFinished(Event):
    player_id: int


@dataclass(frozen=True, slots=True)
class PlayerJoined(Event):
    """They have played in that server for the first time, or have come back to it."""

    player_id: int
    server_id: int


@dataclass(frozen=True, slots=True)
class PlayerLeft(Event):
    player_id: int
    server_id: int


@dataclass(frozen=True, slots=True)
class ResultStruck(Event):
    """Or put back."""

    player_id: int
    server_id: int
    day: date


@dataclass(frozen=True, slots=True)
class PlayerHidden(Event):
    player_id: int
    server_id: int
    is_hidden: bool


@dataclass(frozen=True, slots=True)
class PlayerDeleted(Event):
    """Published while their rows are still there, so that listeners can find what names them."""

    player_id: int


@dataclass(frozen=True, slots=True)
class SettingChanged(Event):
    player_id: int
    name: str


@dataclass(frozen=True, slots=True)
class ParChanged(Event):
    variant: Variant
    deal: int


@dataclass(frozen=True, slots=True)
class ChallengeChanged(Event):
    """Some challenge's message is out of date."""


@dataclass(frozen=True, slots=True)
class ServerChanged(Event):
    server_id: int


@dataclass(frozen=True, slots=True)
class ServerLeft(Event):
    """The server's data is being deleted: its dormancy has run out, or an admin has asked."""

    server_id: int
