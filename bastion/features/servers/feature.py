"""What servers register with the core."""

from bastion.core.changes import Change
from bastion.core.events import Event, ServerChanged, ServerDeleted
from bastion.core.feature import Feature
from bastion.features.servers import champion_role
from bastion.services.jobs import retry_now
from data import jobs, servers


async def on_event(change: Change, event: Event) -> None:
    match event:
        case ServerChanged(server_id):  # an admin may have mended what made its jobs fail
            await retry_now(change, server_id)
        case ServerDeleted(server_id):
            await servers.forget(change.db, server_id)
            await jobs.forget_server(change.db, server_id)


SERVERS = Feature(
    export=(), listeners=[on_event, champion_role.on_event], hourly=[champion_role.add_missing_jobs]
)
