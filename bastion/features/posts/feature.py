"""What the daily post registers with the core."""

from bastion.core.feature import Feature
from bastion.features.posts import batches, ledger, schedule

POSTS = Feature(
    export=[],
    listeners=[ledger.on_event, batches.on_event, schedule.on_event],
    hourly=[schedule.add_missing_jobs],
)
