"""What reviews register with the core."""

from bastion.core.feature import Feature
from bastion.features.reviews.env import ReviewsEnv
from data import reviews

REVIEWS = Feature(export=reviews.EXPORT, listeners=(), builds=[ReviewsEnv])
