"""What servers register with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, ServerDeleted
from bastion.core.feature import Feature
from data import servers


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, ServerDeleted):
        await servers.forget(change.db, event.server_id)


SERVERS = Feature(export=(), listeners=[on_event])
