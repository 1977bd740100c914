"""One player's game as it stands, secrets and all. It never leaves the door."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bastion.core.mode import Mode
from bastion.core.preferences import Preferences
from bastion.core.scores import Par, Score
from bastion.engine.aids import Aids
from bastion.engine.difficulty import Difficulty
from bastion.engine.history import History, write_turns
from bastion.engine.position import Position, Variant
from data.games import Cards


class State(StrEnum):
    OPEN = "open"
    WON = "won"
    REPLACED = "replaced"
    DAMAGED = "damaged"


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    id: int
    revision: int
    player_id: int
    mode: Mode
    state: State
    history: History
    memo: str
    puzzles: str  # a line each, answers and all
    now: int
    hints: int
    undos: int
    best: Score | None
    best_line: str
    # Its deal
    deal: int  # 0 if it is not a numbered deal
    day: date | None
    ends_at: datetime | None  # of its day, unless that has ended wherever its player is
    is_secret: bool
    is_impossible: bool
    difficulty: Difficulty | None
    par: Par | None
    # How it was asked for
    take_back: bool
    challenge_id: int | None
    asked_difficulty: Difficulty | None
    # Its player
    preferences: Preferences
    aided: bool  # they have had help with this deal, in this game or another
    was_aided: bool  # the same, as it stood when this game was closed
    is_a_newcomers: bool
    is_current: bool  # commands act on it, and it was last played in the server where they are now
    was_watched: bool

    @property
    def position(self) -> Position:
        return self.history.position

    @property
    def variant(self) -> Variant:
        return self.position.variant

    @property
    def aids(self) -> Aids:
        return self.mode.aids(self.preferences, self.take_back)

    @property
    def is_coached(self) -> bool:
        return self.preferences.coach and self.mode.may_be_coached

    @property
    def is_public(self) -> bool:
        return self.preferences.public and self.mode.may_be_watched

    @property
    def is_today(self) -> bool:
        return self.ends_at is not None

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def is_live(self) -> bool:
        """Not one to look back on: a past day's game stays open, but is no longer that."""
        is_in_play = self.is_open and not self.position.is_won and not self.mode.is_out_of_time(self)
        return is_in_play and (self.day is None or self.is_today)

    @property
    def has_moved(self) -> bool:
        return bool(self.history.turns or self.history.undone)


def cards_of(history: History) -> Cards:
    turns = write_turns(history.played), write_turns(history.undone)
    return Cards(str(history.dealt), str(history.position), *turns)
