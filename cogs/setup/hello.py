"""The one message that the bot sends unasked, when a server adds it."""

from contextlib import suppress

import discord
from discord import ButtonStyle

from bastion.services.jobs import Job
from bastion.words import _, in_context, speaking
from cogs.kit.cog import Kit
from cogs.kit.outgoing import Gone, NoAccess
from cogs.kit.screen import Screen, button

# Discord drops a repeat of a nonce for a few minutes, so a retry within this time cannot say it twice.
_SECONDS_TO_SAY_IT = 100


async def say_hello(kit: Kit, job: Job) -> None:
    """Greet a server in its system channel if the bot may write there, and otherwise nowhere."""
    guild = kit.client.get_guild(job.server_id)
    channel = guild.system_channel if guild else None
    if channel is None or not channel.permissions_for(channel.guild.me).send_messages:
        return
    if abs(kit.clock().timestamp() - job.item_id) > _SECONDS_TO_SAY_IT:
        return
    with speaking(await kit.server_language(job.server_id)):
        parts = kit.replies.parts(_hello_screen())
    with suppress(NoAccess, Gone):
        await kit.outgoing.request(
            lambda: channel.send(
                **parts, allowed_mentions=discord.AllowedMentions.none(), nonce=f"hello{job.server_id}"
            )
        )


def _hello_screen() -> Screen:
    lines = [
        _("Hello! I bring a solitaire puzzle each day: tap **Mini** to try it."),
        _("An admin can tap **Set up** to have it posted each morning."),
    ]
    row = [
        button(in_context("button", "Set up"), "setup-form", ButtonStyle.success),
        button(in_context("button", "Mini"), "mini", ButtonStyle.primary),
    ]
    return Screen(content="\n".join(lines), rows=[row], private=False)
