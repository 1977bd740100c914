"""What a player shows to a channel."""

from dataclasses import dataclass
from datetime import date

from bastion.play.views.about import About
from bastion.play.views.scores import Par, Ranking, Score


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    sender_id: int | None  # None if they may not be named here
    server_id: int | None
    channel_id: int | None  # this and the message are known once Discord has it
    message_id: int | None
    language: str
    ranking: Ranking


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
