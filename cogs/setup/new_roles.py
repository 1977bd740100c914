"""Making a role for pings or for champions."""

import logging

import discord

from bastion.features.servers.views import Cause, Failure, RoleUse, Server
from bastion.words import _, in_context, language_for, speaking
from cogs.kit.boundary import CannotDo
from cogs.kit.links import link_text
from cogs.servers.problems import NEEDS_TWO_FACTORS, failure_words, two_factor_words
from cogs.servers.roles import bar_to_giving

log = logging.getLogger(__name__)

_TOO_MANY_ROLES, _MISSING_PERMISSIONS = 30005, 50013


async def own_role(guild: discord.Guild, server: Server, use: RoleUse, application_id: int) -> discord.Role:
    """Return a role that opens nothing. One that the bot made earlier serves again, so they don't pile up."""
    role = guild.get_role(server.spare_role(use) or 0)
    if role and not bar_to_giving(role):
        return role
    if not guild.me.guild_permissions.manage_roles:
        raise CannotDo(_lacks_permission(guild, application_id))
    is_pinged = use is RoleUse.PING
    with speaking(language_for(server.language or guild.preferred_locale)):
        name = in_context("role", "Daily Bastion") if is_pinged else in_context("role", "Bastion champion")
    # Any member can ping a mentionable role, so it is one only if the bot could not ping it otherwise.
    channel = guild.get_channel_or_thread(server.channel_id)
    can_ping_any = channel is not None and channel.permissions_for(guild.me).mention_everyone
    try:
        return await guild.create_role(
            name=name, permissions=discord.Permissions.none(), mentionable=is_pinged and not can_ping_any
        )
    except discord.HTTPException as error:
        log.warning("Cannot make a role in server %s: %s", guild.id, error)
        raise CannotDo(_cause(error, guild, application_id)) from None


def _cause(error: discord.HTTPException, guild: discord.Guild, application_id: int) -> str:
    if error.code == _MISSING_PERMISSIONS:
        return _lacks_permission(guild, application_id)
    if error.code == _TOO_MANY_ROLES:
        return _("This server has 250 roles, which is Discord's limit. Delete one, then try again.")
    if error.code == NEEDS_TWO_FACTORS:
        return two_factor_words()
    failure = Failure(Cause.DISCORD_ERROR, {"status": error.status, "code": error.code})
    return " ".join(
        [
            failure_words(failure),
            _("Discord wouldn't let me make a role. Try again, or choose one with /setup."),
        ]
    )


def _lacks_permission(guild: discord.Guild, application_id: int) -> str:
    # An invite link replaces the permissions of the bot's own role, so it must name those that it has.
    wanted = discord.Permissions(manage_roles=True)
    if guild.self_role:
        wanted |= guild.self_role.permissions
    link = discord.utils.oauth_url(application_id, permissions=wanted, guild=guild, disable_guild_select=True)
    return _(
        "To make a role, I need the Manage Roles permission. [Give it to me]({link}), then try again.",
        link=link_text(link),
    )
