"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class PostRefusal(StrEnum):
    POST_HAS_ENDED = "post_has_ended"  # day
