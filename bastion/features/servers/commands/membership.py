"""Following a server's members and roles, of which Discord tells the bot little unasked."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace

from bastion.core.bot_command import bot_command
from bastion.core.context import Context
from bastion.core.events import PlayerLeft, ServerChanged, ServerDeleted
from bastion.features.servers import dormancy, settings
from bastion.features.servers.views import RoleUse
from data import expiry, members, servers

_SECONDS_FRESH = 3600


@bot_command
async def take_members_to_check(
    context: Context, server_id: int, player_ids: Sequence[int], most: int
) -> list[int]:
    """Return the first few that Discord has not been asked about lately, and count them as asked."""
    fresh = set(await members.checked_around(context.db, server_id, context.now, _SECONDS_FRESH))
    stale = [each for each in dict.fromkeys(player_ids) if each not in fresh][:most]
    if stale:
        async with context.change(server_id) as change:
            await members.set_checked(change.db, server_id, stale, context.now)
    return stale


@bot_command
async def note_member_found(
    context: Context, server_id: int, player_id: int, name: str, nickname: str | None, username: str
) -> bool:
    """Note what a member is called, and tell whether that has changed."""
    known, names = await members.known(context.db, server_id, player_id), (name, nickname, username)
    if is_new := known is not None and (known.name, known.nickname, known.username) != names:
        await members.rename(context.db, server_id, player_id, *names)
    return is_new


@bot_command
async def note_member_gone(context: Context, server_id: int, player_id: int) -> None:
    async with context.change(player_id, server_id=server_id) as change:
        await members.leave(change.db, server_id, player_id)
        await change.publish(PlayerLeft(player_id, server_id))


@bot_command
async def note_role_gone(context: Context, server_id: int, role_id: int) -> None:
    async with context.change(server_id) as change:
        server = await settings.load(change.db, server_id)
        if role_id == server.role_id:
            server = replace(server, role_id=None, is_role_allowed=False, lost_role=RoleUse.PING)
        elif role_id == server.champion_role_id:
            server = replace(
                server, champion_role_id=None, is_champion_role_allowed=False, lost_role=RoleUse.CHAMPION
            )
        else:
            return
        await settings.save(change.db, server)
        await change.publish(ServerChanged(server.id))


@bot_command
async def forget_server(context: Context, server_id: int) -> None:
    """Delete the server's data for good."""
    async with context.change(server_id) as change:
        await change.publish(ServerDeleted(server_id))


@bot_command
async def note_server_missing(context: Context, server_id: int) -> None:
    """Note that the bot is no longer in the server, which goes dormant."""
    await dormancy.begin(context.changes, server_id)


@bot_command
async def note_servers(
    context: Context, server_ids: Set[int], is_listed: Callable[[int], bool] | None = None
) -> None:
    """Note that the bot is in these servers. Any other that `is_listed` covers goes dormant."""
    arrived = server_ids
    if is_listed:  # there may be thousands, and few have changed
        known = set(await servers.joined(context.db.reports))
        arrived = server_ids & set(await expiry.dormant(context.db.reports))
        await servers.add_joined(context.db, server_ids - known - arrived)
        for server_id in filter(is_listed, known - server_ids):
            await dormancy.begin(context.changes, server_id)
    for server_id in arrived:
        await dormancy.end(context.changes, server_id)
