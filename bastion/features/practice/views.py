"""A player: who they are, how they like to play, and how they have done."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.scores import Par, Score, Streak
from bastion.engine.position import Variant
from bastion.features.rankings.views import Titles


class Result(NamedTuple):
    game_id: int
    deal: int | None  # None while it is a secret
    day: date | None
    win: Score | None
    par: Par | None


@dataclass(frozen=True, slots=True)
class Record:
    variant: Variant
    results: list[Result]  # in the order that the games ended
    wins_in_a_row: Streak
    best: list[Result]  # unaided before aided, and then closest to par
    daily_streak: Streak | None
    titles: list[Titles]
    preferences: Preferences


@dataclass(frozen=True, slots=True)
class AboutDeal:
    variant: Variant
    deal: int
