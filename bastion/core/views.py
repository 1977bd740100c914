"""A game as its player may see it."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bastion.core.advice import Advice
from bastion.core.preferences import Preferences
from bastion.engine.cards import Card
from bastion.engine.moves import Move, Place
from bastion.engine.position import Position


class BoardId(NamedTuple):
    game_id: int
    revision: int | None = None  # None is the game as it stands


class Action(StrEnum):
    MOVE = auto()
    TAKE_BACK = auto()
    UNDO = auto()
    REDO = auto()
    RESTART = auto()
    HINT = auto()
    REWIND = auto()
    REVIEW = auto()
    SHARE = auto()
    NEW = auto()
    PLAY_AGAIN = auto()
    STOP = auto()


class Ending(Enum):
    WON = auto()
    GIVEN_UP = auto()
    REPLACED = auto()  # before any move
    OUT_OF_TIME = auto()
    LOST = auto()  # by the mode's own rules, as when a group has no life left
    ENDED = auto()  # stopped, or put away

    @property
    def has_result(self) -> bool:
        """Tell whether the game came to an end of its own, rather than made way for another."""
        return self not in (Ending.GIVEN_UP, Ending.REPLACED)


class Outlook(Enum):
    STUCK = auto()  # no card can move
    NO_WAY_FORWARD = auto()  # no card can ever go home
    # The Coach's verdicts
    WINNABLE = auto()
    LOST = auto()
    UNKNOWN = auto()


class Countdown(NamedTuple):
    ends_at: int
    seconds_left: int


class Elsewhere(NamedTuple):
    """A move that can take the place of the last one."""

    position: Position  # before either
    move: Move


class About:
    """All that a feature tells the player of a game, beyond the cards."""

    __slots__ = ()

    @property
    def was_taken_back(self) -> bool:
        """Tell whether the move just made was judged wrong, and so did not stay on the board."""
        return False

    @property
    def suggested_card(self) -> Card | None:
        return None

    @property
    def advice(self) -> Advice | None:
        """Return a hint that stays on the board for everyone who looks at it."""
        return None

    @property
    def countdown(self) -> Countdown | None:
        return None


@dataclass(frozen=True, slots=True, kw_only=True)
class Board:
    id: BoardId
    owner_id: int
    is_shared: bool = False  # its owner is a group
    is_current: bool  # or else it is only being looked back at
    about: About
    position: Position
    last_move: tuple[Move, Place] | None  # with the place that its card left
    last_turn: tuple[Move, ...]  # with the cards that then went home
    last_cards: tuple[tuple[Card, Place], ...]  # of a win: the last to go home, and the places they left
    moves: int
    at_start: bool
    has_moved: bool
    actions: frozenset[Action]  # what may be done now
    preferences: Preferences
    autoplay: bool
    is_public: bool  # others may watch
    ending: Ending | None
    outlook: Outlook | None
    is_lost: bool
    is_hopeless: bool  # lost from the deal on, so going back cannot help
    advice: Advice | None
    held: Card | None  # picked up, and waiting to be told where to go
    elsewhere: Elsewhere | None = None  # what `MoveElsewhere` would do
