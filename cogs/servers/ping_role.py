"""Whether members can take the role that the post pings."""

import discord

from bastion.features.servers.views import RoleUse, Server
from cogs.servers.roles import bar_in_use


def offers_ping_role(guild: discord.Guild | None, server: Server) -> bool:
    role = guild.get_role(server.role_id or 0) if guild else None
    return role is not None and bar_in_use(role, server, RoleUse.PING) is None
