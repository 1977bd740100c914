"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class AccountRefusal(StrEnum):
    TOO_MANY_EXPORTS = "too_many_exports"
    EXPORT_TOO_LARGE = "export_too_large"
