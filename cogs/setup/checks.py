"""Asking Discord whether a server's settings can work."""

from collections.abc import Sequence

import discord

from bastion.features.servers.commands.champion_role import CROWN
from bastion.features.servers.views import Cause, Failure, RoleUse, Server
from bastion.services.messages import Blocked
from bastion.words import _
from cogs.kit.boundary import CannotDo
from cogs.kit.outgoing import ARCHIVED_THREAD, LOCKED_THREAD
from cogs.servers.channels import ChannelRefuses, Postable, bar_to_threads, open_channel
from cogs.servers.problems import NEEDS_TWO_FACTORS, Bar, bar_words, failure_words, two_factor_words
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


def blocked_warnings(blocked: Sequence[Blocked]) -> list[str]:
    """Say what Discord keeps refusing. A post or a thread that it refuses is the server's last failure."""
    warnings = []
    for each in blocked:
        if each.kind == CROWN:
            why = (
                two_factor_words()
                if each.code == NEEDS_TWO_FACTORS
                else _("Give me Manage Roles, and move my role above it.")
            )
            warnings.append(" ".join([_("I can't pass on the champions' role."), why]))
        elif each.channel_id:
            cause = Cause.THREAD_LOCKED if each.code in (ARCHIVED_THREAD, LOCKED_THREAD) else Cause.FORBIDDEN
            what = _("I can't update my messages in {channel}.", channel=f"<#{each.channel_id}>")
            warnings.append(" ".join([what, failure_words(Failure(cause, {"code": each.code}))]))
    return list(dict.fromkeys(warnings))
