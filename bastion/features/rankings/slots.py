"""The slots that hold a player's one game of each contest for a day."""

from datetime import date


def daily_slot(day: date) -> str:
    return f"daily {day}"


def mini_slot(day: date) -> str:
    return f"mini {day}"
