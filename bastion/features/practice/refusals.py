"""Why this feature refuses a command. The values are labels in the metrics, so they never change."""

from enum import StrEnum

from bastion.core.refusals import RefusalCode, Unplayable


class PracticeRefusal(StrEnum):
    WATCHING = "watching"  # variant, deal: another's game, whose deal is on show
    NO_SUCH_DEAL = "no_such_deal"  # last
    DEAL_AND_DIFFICULTY = "deal_and_difficulty"
    WOULD_GIVE_UP = "would_give_up"  # is_a_loss


class SecretDeal(Unplayable):
    """The deal is a daily that is still open somewhere, and can only be played as that."""

    def __init__(self, deal: int) -> None:
        super().__init__(RefusalCode.STILL_SECRET)
        self.deal = deal
