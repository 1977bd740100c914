"""A server's daily post: its settings, what it says, and why it can fail."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.scores import Par
from bastion.engine.difficulty import Difficulty
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.features.puzzles.views import Steps
from bastion.features.rankings.views import PeriodWinners, Ranking, Standing
from bastion.features.servers.views import Server
from bastion.services.outbox import MessageKey
from data.posts import BATCH as BATCH
from data.posts import KIND as KIND

MOST_NAMED = 40


@dataclass(frozen=True, slots=True)
class Post:
    server_id: int
    day: date
    channel_id: int
    sent_at: datetime
    message_id: int | None  # None until Discord is known to have it
    is_void: bool


@dataclass(frozen=True, slots=True)
class Setup:
    server: Server
    last_post: Post | None
    is_posted: bool  # today, in the chosen channel
    next_post: datetime
    is_overdue: bool
    hidden: list[tuple[int, str | None]]  # ids and names


@dataclass(frozen=True, slots=True)
class DuePost:
    """This is today's post, which a server has yet to get in its channel."""

    server: Server
    day: date
    earlier: Post | None  # an attempt that may have arrived, a post in another channel, or a void one


class ThreadOwed(NamedTuple):
    server: Server
    day: date
    message_id: int


class Finisher(NamedTuple):
    place: int
    player_id: int
    name: str | None
    steps: Steps | None  # None if their game is damaged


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
    own: Steps
    players: int
    steps: list[StepFigures]
    preferences: Preferences


@dataclass(frozen=True, slots=True)
class Recap:
    deal: Ranking
    mini: Ranking
    par: Par | None  # None if nobody won the full deal
    server_streak: int
    hardest_step: HardestStep | None
    first_timers: list[Standing]
    milestones: list[Standing]  # with the streak as their `days`


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyPost:
    server: Server
    day: date
    edition: int
    ends_at: datetime
    position: Position  # the Mini's
    difficulty: Difficulty
    par: Par
    players: int
    top: Ranking
    mini: Finishers
    recap: Recap | None
    solution_at: int | None  # when the day before ends everywhere, if that is still to come
    crownings: list[PeriodWinners]
    pictured: int  # a checksum of the crownings' standings
    is_picture_stale: bool
    group_boards: Sequence[tuple[int, int]] = ()  # each open one's channel and message

    @property
    def changes_at(self) -> int | None:
        return self.solution_at

    @property
    def named(self) -> list[tuple[int, int]]:
        """List each player's id and place, the most prominent first."""
        standings = [
            each for crowning in self.crownings for each in (*crowning.champions, *crowning.standings)
        ]
        if recap := self.recap:
            ranked = [each for each in recap.mini.standings if each.place == 1] + recap.deal.standings
            standings += ranked + recap.first_timers + recap.milestones
        everyone = [(each.player_id, each.place) for each in standings + self.top.standings]
        everyone += [(each.player_id, each.place) for each in self.mini.named]
        return sorted(everyone, key=lambda each: each[1])


def day_of_post(key: MessageKey) -> date:
    return date.fromisoformat(str(key.item_id))
