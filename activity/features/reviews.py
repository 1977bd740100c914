"""Reviews at the table."""

from activity.features.base import TableFeature
from bastion.core.views import BoardId
from bastion.features.reviews.commands import RetryMistake, ReviewGame

FEATURE = TableFeature(
    commands={
        "review": lambda asking: ReviewGame(BoardId(asking.action.game)),
        "slip": lambda asking: RetryMistake(BoardId(asking.action.game)),
    }
)
