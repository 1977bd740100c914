"""What a player shows to a channel."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from bastion.features.challenges.views import Challenge
from bastion.features.practice.views import AboutDeal
from bastion.features.puzzles.views import AboutMini
from bastion.features.rankings.views import Contest

KIND, QUEUED = "share", "queued-share"  # of message: a reply to a click, and one that the bot sends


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
    about: AboutDeal | AboutMini
    moves: int
    cards_home: int
    day_result: DayResult | None
    replay: Replay | None  # None while the deal is a secret


class ShownResult(NamedTuple):
    player_id: int
    text: str


class SharePlace(NamedTuple):
    """The bot would put a player's share here."""

    channel_id: int
    is_thread: bool  # the one under the daily post, rather than the post's channel


class QueuedShare(NamedTuple):
    shared: Shared
    place: SharePlace


class QueuedResult(NamedTuple):
    player_id: int
    name: str | None
    text: str
    language: str
    contest: Contest | None  # this and the day are None unless it is a day's result
    day: date | None
