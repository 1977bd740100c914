"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class RankingRefusal(StrEnum):
    NO_SERVER = "no_server"  # streak
    SERVER_DORMANT = "server_dormant"
    NO_RESULT = "no_result"
