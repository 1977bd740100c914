"""Why a command was not carried out: a code and its values. Nothing has changed in any of these cases."""

from __future__ import annotations

from enum import Enum, auto
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # every solver process imports this file
    from bastion.play.door.command import Command
    from bastion.play.views.board import Board


class Why(Enum):
    # Games
    NO_GAME = auto()
    DAMAGED_GAME = auto()
    NOT_YOUR_GAME = auto()
    WATCHING = auto()  # variant, deal: another's game, whose deal is on show
    GAME_OVER = auto()
    ALL_HOME = auto()
    BAD_MOVE = auto()  # error
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    AT_THE_START = auto()
    NOT_IN_THIS_GAME = auto()
    NO_SUCH_THING = auto()
    NO_SUCH_DEAL = auto()  # last
    DEAL_AND_DIFFICULTY = auto()
    REVIEW_LATER = auto()
    MOVED_MEANWHILE = auto()
    DELETED_MEANWHILE = auto()
    # These come with a board to show
    BOARD_CHANGED = auto()
    IS_TODAYS_DAILY = auto()
    POST_HAS_ENDED = auto()  # day
    WOULD_GIVE_UP = auto()  # is_a_loss
    WOULD_STOP_RACING = auto()
    WOULD_BE_HELP = auto()  # action
    # Days
    DAY_TO_COME = auto()  # contest
    DAY_LONG_GONE = auto()
    # Puzzles
    NO_SUCH_PUZZLE = auto()  # last
    PUZZLE_OVER = auto()
    NOT_IN_A_PUZZLE = auto()
    RACE_CLOSED = auto()
    RACE_FULL = auto()
    RACED_ALREADY = auto()
    TOO_MANY_RACES = auto()  # most
    STILL_SECRET = auto()
    NO_SUCH_ZONE = auto()
    WHICH_ZONE = auto()  # zones
    # Sharing
    SHARE_LATER = auto()
    JUST_SHARED = auto()
    NO_CHALLENGE = auto()
    HIDDEN_HERE = auto()
    CHALLENGE_GONE = auto()
    CHALLENGE_ELSEWHERE = auto()
    # Servers
    NO_SERVER = auto()  # streak
    NOT_AN_ADMIN = auto()
    NOT_SET_UP = auto()
    SERVER_DORMANT = auto()
    NO_CHANNEL = auto()
    ONE_ROLE_TWICE = auto()
    NO_RESULT = auto()
    # Limits
    GAME_FULL = auto()  # most
    TOO_MANY_GAMES = auto()  # most, as for the next three
    TOO_MANY_HINTS = auto()
    TOO_MANY_SHARES = auto()
    TOO_MANY_EXPORTS = auto()
    EXPORT_TOO_LARGE = auto()
    STILL_WORKING = auto()
    SOLVER_BUSY = auto()
    DATABASE_BUSY = auto()
    DATABASE_DOWN = auto()
    DISK_FULL = auto()


class Refusal(Exception):
    def __init__(
        self, why: Why, /, *, board: Board | None = None, go_ahead: Command[Any] | None = None, **values: Any
    ) -> None:
        super().__init__(why.name)
        self.why, self.values = why, values
        self.board = board  # to show with the reason
        self.go_ahead = go_ahead  # if this is a question: the command that answers yes


class Busy(Refusal):
    """The solver has no room just now."""
