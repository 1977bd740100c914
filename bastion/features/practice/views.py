"""A player: who they are, how they like to play, and how they have done."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.scores import Par, Score, Streak
from bastion.core.views import About
from bastion.engine.difficulty import Difficulty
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


@dataclass(frozen=True, kw_only=True)
class AboutDeal(About):
    variant: Variant
    deal: int | None  # None while it is a secret
    difficulty: Difficulty | None
    par: Par | None
    take_back: bool
    aided: bool
    is_helped: bool  # any later win will be aided
    best: Score | None
    is_best: bool  # the board shows that best win
    given_up: int | None = None  # the game that this one has just replaced
