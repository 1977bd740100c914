"""What reviews register with the core."""

from bastion.core.feature import Feature
from bastion.features.reviews.retry import RETRY
from data import reviews

REVIEWS = Feature(export=reviews.EXPORT, listeners=(), modes=[RETRY])
