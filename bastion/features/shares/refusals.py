"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class ShareRefusal(StrEnum):
    JUST_SHARED = "just_shared"
    NO_CHALLENGE = "no_challenge"
    TOO_MANY_SHARES = "too_many_shares"
    NOWHERE_TO_SHARE = "nowhere_to_share"
