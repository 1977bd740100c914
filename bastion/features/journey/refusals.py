"""Why the Journey refuses a command."""

from enum import StrEnum

from bastion.core.refusals import Refusal


class JourneyRefusal(StrEnum):
    LEVEL_CLOSED = "level_closed"  # number, last
    TRY_FIRST = "try_level_first"
    LEVEL_OVER = "level_over"
    NOT_IN_A_LEVEL = "not_in_a_level"
    TUTORIAL_GONE = "tutorial_gone"  # comes with the next level's board


class TutorialGone(Refusal):
    def __init__(self) -> None:
        super().__init__(JourneyRefusal.TUTORIAL_GONE)
