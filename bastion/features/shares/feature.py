"""What sharing registers with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, ServerDeleted
from bastion.core.feature import Feature
from bastion.features.shares.env import SharesEnv
from data import shares


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, ServerDeleted):
        await shares.forget_server(change.db, event.server_id)


SHARES = Feature(export=shares.EXPORT, listeners=[on_event], builds=[SharesEnv])
