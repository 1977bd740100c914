"""Why a command was not carried out: a code and its values. Nothing has changed in any of these cases."""

from enum import StrEnum
from typing import Any

from bastion.core.views import Board


class RefusalCode(StrEnum):
    """Features share these codes. The values are labels in the metrics, so they never change."""

    # Games
    NO_GAME = "no_game"
    DAMAGED_GAME = "damaged_game"
    NOT_YOUR_GAME = "not_your_game"
    GAME_OVER = "game_over"
    ALL_HOME = "all_home"
    BAD_MOVE = "bad_move"  # error
    NOTHING_TO_UNDO = "nothing_to_undo"
    NOTHING_TO_REDO = "nothing_to_redo"
    AT_THE_START = "at_the_start"
    NOT_IN_THIS_GAME = "not_in_this_game"
    NO_SUCH_THING = "no_such_thing"
    REVIEW_LATER = "review_later"
    MOVED_MEANWHILE = "moved_meanwhile"
    DELETED_MEANWHILE = "deleted_meanwhile"
    # These come with a board to show
    BOARD_CHANGED = "board_changed"
    WOULD_BE_HELP = "would_be_help"  # action
    # Days
    DAY_TO_COME = "day_to_come"  # contest
    DAY_LONG_GONE = "day_long_gone"
    STILL_SECRET = "still_secret"
    NO_SUCH_ZONE = "no_such_zone"
    WHICH_ZONE = "which_zone"  # zones
    SHARE_LATER = "share_later"
    HIDDEN_HERE = "hidden_here"
    NOT_AN_ADMIN = "not_an_admin"
    # Limits
    GAME_FULL = "game_full"  # most
    TOO_MANY_GAMES = "too_many_games"  # most, as for the next two
    TOO_MANY_HINTS = "too_many_hints"
    TOO_OFTEN = "too_often"
    STILL_WORKING = "still_working"
    SOLVER_BUSY = "solver_busy"
    DATABASE_BUSY = "database_busy"
    DATABASE_DOWN = "database_down"
    DISK_FULL = "disk_full"


class Refusal(Exception):
    def __init__(self, code: StrEnum, /, *, board: Board | None = None, **values: Any) -> None:
        super().__init__(code.value)
        self.code, self.values = code, values
        self.board = board  # to show with the reason


class Busy(Refusal):
    """The solver has no room just now."""


class Unplayable(Refusal):
    """There is no such game, or it cannot be played now."""
