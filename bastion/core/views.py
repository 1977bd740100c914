"""A game as its player may see it."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bastion.core.preferences import Preferences
from bastion.core.scores import Par, Score, Streak
from bastion.engine.cards import Card
from bastion.engine.difficulty import Difficulty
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
    TUTORIAL = auto()
    STOP = auto()


class Ending(Enum):
    WON = auto()
    GIVEN_UP = auto()
    REPLACED = auto()  # before any move
    OUT_OF_TIME = auto()


class Outlook(Enum):
    STUCK = auto()  # no card can move
    NO_WAY_FORWARD = auto()  # no card can ever go home
    # The Coach's verdicts
    WINNABLE = auto()
    LOST = auto()
    UNKNOWN = auto()


class Blunder(NamedTuple):
    """The turn after which a game could no longer be won."""

    turn: int  # since the last restart; 0 if the deal never could be won
    move_number: int
    before: Position
    moves: tuple[Move, ...]


class Advice(NamedTuple):
    """With neither a move nor a blunder, the search could not tell."""

    move: Move | None = None
    frees: Card | None = None  # these three say what the move is for, where that is simple
    empties: Place | None = None
    digs_toward: Card | None = None
    blunder: Blunder | None = None
    is_rewound: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Board:
    id: BoardId
    player_id: int
    about: About
    position: Position
    last_move: tuple[Move, Place] | None  # with the place that its card left
    last_turn: tuple[Move, ...]  # with the cards that then went home
    moves: int
    at_start: bool
    has_moved: bool
    actions: frozenset[Action]  # what may be done now
    preferences: Preferences
    autoplay: bool
    is_public: bool  # others may watch
    aided: bool
    is_helped: bool  # any later win will be aided
    take_back: bool
    difficulty: Difficulty | None
    par: Par | None
    best: Score | None
    is_best: bool  # the board shows that best win
    ending: Ending | None
    outlook: Outlook | None
    is_lost: bool
    is_hopeless: bool  # lost from the deal on, so going back cannot help
    advice: Advice | None = None
    held: Card | None = None  # picked up, and waiting to be told where to go
    miss: Miss | None = None
    given_up: int | None = None  # the game that this one has just replaced
    streak: Streak | None = None  # this and the ranking come with a day's win
    ranking: Ranking | None = None
    is_unranked: bool = False  # a day's win that came too late, or was struck
    new_rating: NewRating | None = None
    race_result: RaceResult | None = None
