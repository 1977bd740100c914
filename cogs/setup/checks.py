"""Asking Discord whether a server's settings can work."""

import discord

from bastion.features.servers.views import RoleUse, Server
from bastion.words import _
from cogs.kit.boundary import CannotDo
from cogs.servers.channels import ChannelRefuses, Postable, bar_to_threads, open_channel
from cogs.servers.problems import Bar, bar_words, failure_words
from cogs.servers.roles import bar_in_use, bar_to_giving


def check_champions_role(role: discord.Role | None) -> None:
    if role and (bar := bar_to_giving(role)):
        raise CannotDo(bar_words(bar, role.mention))


async def working_channel(guild: discord.Guild, server: Server) -> Postable:
    """Return the post's channel, or raise CannotDo if the bot could not post or ping there."""
    try:
        channel = await open_channel(guild, server.channel_id)
    except ChannelRefuses as refusal:
        raise CannotDo(
            " ".join([failure_words(refusal.failure), _("Fix that, then run /setup again.")])
        ) from None
    role = guild.get_role(server.role_id or 0)
    if role and not role.mentionable and not channel.permissions_for(guild.me).mention_everyone:
        raise CannotDo(
            _(
                "I can't ping {role}. Make the role mentionable, or give me Mention Everyone, "
                "then run /setup again.",
                role=role.mention,
            )
        )
    return channel


def barred_roles(guild: discord.Guild, server: Server) -> dict[RoleUse, Bar]:
    """Return what keeps the bot from giving each role that is set."""
    roles = {use: guild.get_role(server.role_for(use) or 0) for use in RoleUse}
    return {
        use: bar
        for use, role in roles.items()
        if role and not role.is_default() and (bar := bar_in_use(role, server, use))
    }


def thread_warnings(guild: discord.Guild, channel_id: int) -> list[str]:
    bar = bar_to_threads(guild, channel_id)
    return [" ".join([_("I can't create threads."), failure_words(bar)])] if bar else []
