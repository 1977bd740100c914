"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class ServerRefusal(StrEnum):
    NOT_SET_UP = "not_set_up"
    NO_CHANNEL = "no_channel"
    ONE_ROLE_TWICE = "one_role_twice"
