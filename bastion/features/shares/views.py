"""What a player shows to a channel."""

from dataclasses import dataclass
from datetime import date

from bastion.core.scores import Par, Score
from bastion.features.challenges.views import Challenge


@dataclass(frozen=True, slots=True)
class DayResult:
    day: date
    sent_home: list[int]  # cards, in each eighth of the game. It names none of them
    streak: int  # as it stood on that day
    is_unranked: bool  # it came too late, or was struck


@dataclass(frozen=True, slots=True)
class Replay:
    picture: bytes
    challenge: Challenge


@dataclass(frozen=True, slots=True, kw_only=True)
class Shared:
    player_id: int
    about: About
    win: Score | None  # the best
    moves: int
    cards_home: int
    par: Par | None
    take_back: bool
    day_result: DayResult | None
    replay: Replay | None  # None while the deal is a secret
