"""What accounts register with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, ServerDeleted
from bastion.core.feature import Feature
from data import accounts, messages, players


async def on_event(change: Change, event: Event) -> None:
    if isinstance(event, ServerDeleted):
        for group_id in await players.groups_in(change.db, event.server_id):
            await players.delete(change.db, group_id)


ACCOUNTS = Feature(export=[*accounts.EXPORT, *messages.EXPORT], listeners=[on_event])
