"""What a channel is told of the board that it plays together."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bastion.core.advice import Advice
from bastion.core.scores import Par
from bastion.core.views import About
from bastion.engine.cards import Card
from bastion.engine.difficulty import Difficulty
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.rules import Variant
from bastion.services.messages import MessageKey

KIND = "together"  # of its mode and of its message
CHECK = "together-check"  # the job that looks after an open board
SECONDS_BETWEEN_CHECKS = 900


class TurnKind(StrEnum):
    MOVE = "move"
    LIFE = "life"  # a move that lost the game, and was taken back
    BACK = "back"  # the moves that the referee could not judge were taken back, at no cost
    ASK = "ask"  # for a hint
    HINT = "hint"


class Result(StrEnum):
    WON = "won"
    LOST = "lost"
    ENDED = "ended"
    QUIET = "quiet"
    FULL = "full"  # it reached the limit of turns


class Trouble(Enum):
    """The plainest fact about a move that lost."""

    STUCK = auto()
    NO_WAY_FORWARD = auto()
    BURIES = auto()
    LAST_PLACE = auto()  # it took the last empty cell or column
    TOO_LITTLE_ROOM = auto()


class News(NamedTuple):
    """The last move tried. Here and below, a name is None if it may not be shown."""

    kind: TurnKind
    name: str | None
    is_own: bool
    before: Position
    move: Move | None
    trouble: Trouble | None = None
    buried: Card | None = None


class Wait(NamedTuple):
    """How long until a player may move again: so many seconds, or so many moves by others."""

    seconds: int
    moves: int
    is_sitting_out: bool


class Waiter(NamedTuple):
    name: str | None
    is_own: bool
    moves: int  # by others, that are still to be waited for
    is_sitting_out: bool  # for a lost life, rather than for having moved last


class HardestMove(NamedTuple):
    name: str | None
    number: int
    before: Position
    move: Move
    traps: int  # other moves that were shown to lose


class Finish(NamedTuple):
    result: Result
    names: list[str]  # of those who took part, the most active first
    unnamed: int
    hardest: HardestMove | None
    server_wins: int


@dataclass(frozen=True, slots=True, kw_only=True)
class AboutTogether(About):
    key: MessageKey
    language: str  # of its public message
    variant: Variant
    deal: int
    difficulty: Difficulty | None
    par: Par | None
    lives: int
    hints: int
    news: News | None
    hint_askers: list[str | None]  # who is waiting for a second player to ask
    wait: Wait | None  # of the player who is looking
    active_at: int  # when it began, or a move was last tried
    waiters: list[Waiter]
    changes_at: int | None  # when a sit-out runs out
    hint: Advice | None  # given in this position
    may_end: bool
    finish: Finish | None

    @property
    def advice(self) -> Advice | None:
        return self.hint

    @property
    def was_taken_back(self) -> bool:
        news = self.news
        return bool(news and news.is_own and news.kind is not TurnKind.MOVE and not self.hint_askers)
