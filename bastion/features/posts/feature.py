"""What the daily post registers with the core."""

from bastion.core.feature import Feature
from bastion.features.posts import batches, ledger

POSTS = Feature(export=[], listeners=[ledger.on_event, batches.on_event])
