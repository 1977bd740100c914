"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class PostRefusal(StrEnum):
    POST_HAS_ENDED = "post_has_ended"  # day
    COMPARE_LATER = "compare_later"
    COMPARE_IN_A_SERVER = "compare_in_a_server"
