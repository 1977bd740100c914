"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class ChallengeRefusal(StrEnum):
    CHALLENGE_GONE = "challenge_gone"
    CHALLENGE_ELSEWHERE = "challenge_elsewhere"
