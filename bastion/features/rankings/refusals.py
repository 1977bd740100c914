"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class RankingRefusal(StrEnum):
    NO_SERVER = "no_server"  # streak
    SERVER_DORMANT = "server_dormant"
    NO_RESULT = "no_result"
    COMPARE_LATER = "compare_later"
    COMPARE_IN_A_SERVER = "compare_in_a_server"
