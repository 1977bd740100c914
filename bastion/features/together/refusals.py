"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class TogetherRefusal(StrEnum):
    NEEDS_A_SERVER = "together_needs_a_server"
    TURNED_OFF = "together_turned_off"
    HIDDEN = "together_hidden"
    NOT_A_MEMBER = "together_not_a_member"
    IS_A_DAILY = "together_is_a_daily"
    NOT_WINNABLE = "together_not_winnable"
    TOO_MANY_BOARDS = "together_too_many_boards"
    JUST_MOVED = "together_just_moved"  # seconds
    SITTING_OUT = "together_sitting_out"  # seconds, moves
    TRIED_ALREADY = "together_tried_already"
    ONE_CARD = "together_one_card"
    ASKED_ALREADY = "together_asked_already"
    NOT_THE_STARTER = "together_not_the_starter"
    WOULD_END = "together_would_end"
