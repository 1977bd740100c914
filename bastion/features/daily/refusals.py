"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class DailyRefusal(StrEnum):
    IS_TODAYS_DAILY = "is_todays_daily"
