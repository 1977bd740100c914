"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class RaceRefusal(StrEnum):
    WOULD_STOP_RACING = "would_stop_racing"
    RACE_CLOSED = "race_closed"
    RACE_FULL = "race_full"
    RACED_ALREADY = "raced_already"
    TOO_MANY_RACES = "too_many_races"  # most
    NO_HINTS = "no_hints_in_a_race"
