"""Why a review refuses a command."""

from enum import StrEnum


class ReviewRefusal(StrEnum):
    RETRY_OVER = "retry_over"
