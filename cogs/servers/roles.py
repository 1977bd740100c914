"""Which roles the bot may give."""

import discord

from bastion.features.servers.views import RoleUse, Server
from cogs.servers.problems import Bar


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
