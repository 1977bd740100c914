"""What the daily post registers with the core."""

from bastion.core.feature import Feature
from bastion.features.posts import batches, ledger, story
from data.finishers import EXPORT

POSTS = Feature(export=EXPORT, listeners=[ledger.on_event, story.on_event, batches.on_event])
