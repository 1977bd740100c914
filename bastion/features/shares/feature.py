"""What sharing registers with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, ServerDeleted, SettingChanged
from bastion.core.feature import Feature
from data import shares


async def on_event(change: Change, event: Event) -> None:
    match event:
        case ServerDeleted(server_id):
            await shares.forget_server(change.db, server_id)
        case SettingChanged(player_id, "rankings"):
            await shares.drop_queued_if_unranked(change.db, player_id)


SHARES = Feature(export=shares.EXPORT, listeners=[on_event])
