"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum


class PracticeRefusal(StrEnum):
    WATCHING = "watching"  # variant, deal: another's game, whose deal is on show
    NO_SUCH_DEAL = "no_such_deal"  # last
    DEAL_AND_DIFFICULTY = "deal_and_difficulty"
    WOULD_GIVE_UP = "would_give_up"  # is_a_loss
