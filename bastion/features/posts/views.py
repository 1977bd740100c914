"""A server's daily post: what it says, and when it is due."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from bastion.core.days import end_everywhere
from bastion.core.scores import Par, Streak
from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Position
from bastion.features.rankings.views import PeriodWinners, Ranking
from bastion.features.results.views import MOST_NAMED, HardestStep
from bastion.features.servers.views import Server
from bastion.services.messages import MessageKey
from data.posts import BATCH as BATCH
from data.posts import KIND as KIND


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
    """Today's post, which a server has yet to get in its channel."""

    server: Server
    day: date
    earlier: Post | None  # an attempt that may have arrived, a post in another channel, or a void one


class ThreadOwed(NamedTuple):
    server: Server
    day: date
    message_id: int


@dataclass(frozen=True, slots=True, kw_only=True)
class DailyPost:
    server: Server
    day: date
    edition: int
    is_over: bool  # in this server
    is_secret: bool  # the date is still open somewhere
    streak: Streak  # the server's
    position: Position  # the Mini's
    mini_par: int
    mini: Ranking
    hardest_step: HardestStep | None  # once the day is over
    difficulty: Difficulty  # this and `par` are the full deal's
    par: Par
    deal: Ranking
    crownings: list[PeriodWinners]
    group_boards: Sequence[tuple[int, int]]  # each open one's channel and message
    is_picture_stale: bool  # an earlier release sent it with a second picture, which names players

    @property
    def changes_at(self) -> int | None:
        """Return when the post will be out of date even without news: at its ending, then its solution."""
        if not self.is_over:
            return int(self.server.zone.end_of(self.day).timestamp())
        return int(end_everywhere(self.day).timestamp()) if self.is_secret else None

    @property
    def named(self) -> list[tuple[int, int]]:
        """List the id and place of each player whom the post may name, the most prominent first."""
        champions = [each for crowning in self.crownings for each in crowning.champions[:MOST_NAMED]]
        return [(each.player_id, each.place) for each in champions + self.deal.leaders + self.mini.standings]


def day_of_post(key: MessageKey) -> date:
    return date.fromisoformat(str(key.item_id))
