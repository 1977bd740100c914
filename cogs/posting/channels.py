"""Whether the bot can post in a channel, and whether it already has."""

from datetime import datetime, timedelta

import discord

from cogs.posting.pace import Pace

Postable = discord.TextChannel | discord.Thread

_PAGE = 100
_CLOCK_SKEW = timedelta(minutes=10)
_NEEDED = {
    "view_channel": "View Channel",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    # Without it the history looks empty, and a post that had arrived would be sent again.
    "read_message_history": "Read Message History",
}


class ChannelRefuses(Exception):
    """Trying again will not help until an admin acts. The message tells them why."""


async def open_channel(guild: discord.Guild, channel_id: int) -> Postable:
    try:
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        raise ChannelRefuses("The channel has been deleted.") from None
    except discord.Forbidden:
        raise ChannelRefuses(f"In <#{channel_id}> I am missing: View Channel.") from None
    if not isinstance(channel, Postable):
        raise ChannelRefuses(f"<#{channel_id}> isn't a text channel or a thread.")
    granted = channel.permissions_for(guild.me)
    if isinstance(channel, discord.Thread):
        sending, may_send = "Send Messages in Threads", granted.send_messages_in_threads
    else:
        sending, may_send = "Send Messages", granted.send_messages
    missing = [name for flag, name in _NEEDED.items() if not getattr(granted, flag)]
    if missing := missing if may_send else [sending, *missing]:
        raise ChannelRefuses(f"In <#{channel_id}> I am missing: {', '.join(missing)}.")
    return channel


async def find_post(channel: Postable, button_id: str, sent_at: datetime, pace: Pace) -> int | None:
    """The id of the bot's own post with that button, looking back as far as the last attempt."""
    before = None
    while True:
        async with pace.request():
            page = [message async for message in channel.history(limit=_PAGE, before=before)]
        for message in page:
            # A shared result has the same button, but answers a click and has no picture.
            if (
                message.author.id == channel.guild.me.id
                and message.embeds
                and _has_button(message, button_id)
            ):
                return message.id
        if len(page) < _PAGE or page[-1].created_at < sent_at - _CLOCK_SKEW:
            return None
        before = page[-1]


def _has_button(message: discord.Message, button_id: str) -> bool:
    controls = (control for row in message.components for control in getattr(row, "children", ()))
    return any(control.custom_id == button_id for control in controls)
