"""A player: who they are, how they like to play, and how they have done."""

from dataclasses import dataclass
from datetime import date
from typing import IO, NamedTuple

from bastion.engine.position import Variant
from bastion.play.views.scores import Par, Score, Streak, Titles


class Player(NamedTuple):
    """Who is asking, and where."""

    id: int
    server_id: int | None = None
    is_admin: bool = False
    name: str | None = None  # None if the front end cannot say
    nickname: str | None = None  # in that server
    username: str | None = None


THE_BOT = Player(0)  # for what nobody asked for, such as the daily post


@dataclass(frozen=True, slots=True)
class Preferences:
    autoplay: bool = True
    auto_collect: bool = True
    auto_complete: bool = True
    winnable: bool = True
    coach: bool = False
    public: bool = False
    text_board: bool = False
    rankings: bool = True
    cards: str = "four-colour"
    language: str = ""  # blank follows Discord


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


class Export(NamedTuple):
    """Whoever receives it closes the file."""

    file: IO[bytes]
    name: str
