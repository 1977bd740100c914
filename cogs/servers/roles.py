"""The roles that the bot gives: which it may, and keeping the champions' on the champions."""

import logging

import discord

from bastion.core.player import THE_BOT
from bastion.features.servers.commands.membership import RoleChanged, RoleChanges
from bastion.features.servers.views import RoleChange, RoleUse, Server
from cogs.kit.cog import Kit
from cogs.kit.pace import Pace
from cogs.kit.replies import is_refusal
from cogs.servers.problems import Bar

log = logging.getLogger(__name__)


def bar_to_giving(role: discord.Role) -> Bar | None:
    """A role must allow nothing beyond what everyone has, as far as the bot can see."""
    guild = role.guild
    if role.is_default() or role.managed:
        return Bar.NOT_GIVABLE
    opens_a_channel = any(channel.overwrites_for(role).pair()[0].value for channel in guild.channels)
    if opens_a_channel or not role.permissions.is_subset(guild.default_role.permissions):
        return Bar.GRANTS_PERMISSIONS
    if not guild.me.guild_permissions.manage_roles:
        return Bar.NO_MANAGE_ROLES
    return None if role < guild.me.top_role else Bar.ABOVE_MINE


def bar_in_use(role: discord.Role, server: Server, use: RoleUse) -> Bar | None:
    """A channel that is hidden from the bot may open to any role, so a harmless look is not enough."""
    return bar_to_giving(role) or (None if server.may_give(use) else Bar.NOT_ALLOWED)


async def update_champion_role(kit: Kit, pace: Pace, guild: discord.Guild) -> None:
    """Raise only if another try might work."""
    for change in await kit.door.do(THE_BOT, RoleChanges(guild.id)):
        role = guild.get_role(change.role_id)
        if change.is_given and (role is None or bar_to_giving(role)):
            continue  # /setup says why
        if change.is_given:  # noted first, so that no crash leaves a role that is never taken back
            await kit.door.do(THE_BOT, RoleChanged(guild.id, change))
        is_done = False
        try:
            is_done = role is None or await _send(kit.client, pace, guild.id, change)
        finally:
            if is_done != change.is_given:  # taken back, or not given after all
                await kit.door.do(THE_BOT, RoleChanged(guild.id, change._replace(is_given=False)))


async def _send(client: discord.Client, pace: Pace, server_id: int, change: RoleChange) -> bool:
    """Return or take the role by id, since the library's own way needs the member fetched first."""
    request = client.http.add_role if change.is_given else client.http.remove_role
    try:
        async with pace.request():
            await request(server_id, change.player_id, change.role_id)
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        if not isinstance(error, discord.NotFound):
            log.warning("Cannot change the champions' role in server %s: %s", server_id, error)
        return isinstance(error, discord.NotFound) and not change.is_given
    return True
