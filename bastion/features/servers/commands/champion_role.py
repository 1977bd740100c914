"""Passing the champions' role on."""

from bastion.core.bot_command import bot_command
from bastion.core.context import Context
from bastion.features.servers import champion_role, settings
from bastion.features.servers.views import RoleChange
from data import expiry, role_holders
from data.role_holders import CROWN as CROWN
from data.role_holders import Holder


@bot_command
async def list_role_changes(context: Context, server_id: int) -> tuple[list[RoleChange], int | None]:
    """List the changes that are due, and say when to look again: as the server's day ends."""
    if await expiry.is_dormant(context.db, server_id):
        return [], None
    server = await settings.load(context.db, server_id)
    today = server.zone.today(context.clock())
    again_at = int(server.zone.end_of(today).timestamp()) if server.champion_role_id else None
    return await champion_role.changes(context.db, server, today), again_at


@bot_command
async def note_holder(context: Context, server_id: int, change: RoleChange, *, is_pending: bool) -> None:
    await role_holders.add(
        context.db, server_id, Holder(change.role_id, change.player_id), is_pending=is_pending
    )


@bot_command
async def forget_holder(context: Context, server_id: int, change: RoleChange) -> None:
    await role_holders.remove(context.db, server_id, Holder(change.role_id, change.player_id))
