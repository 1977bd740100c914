"""Whether the bot can post in a channel, and whether it already has."""

from datetime import date, datetime

import discord

from bastion.features.servers.views import Cause, Failure
from cogs.kit.history import control_ids, find_in_history
from cogs.kit.outgoing import Outgoing
from cogs.kit.replies import CONNECTION_ERRORS

Postable = discord.TextChannel | discord.Thread

# Without the last, the history looks empty, and a post that had arrived would be sent again.
_NEEDED = ("view_channel", "embed_links", "attach_files", "read_message_history")


class ChannelRefuses(Exception):
    """Raised when the bot cannot post in a channel until an admin acts."""

    def __init__(self, cause: Cause, **values: object) -> None:
        self.failure = Failure(cause, values)


async def open_channel(guild: discord.Guild, channel_id: int) -> Postable:
    try:
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
    except discord.NotFound:
        raise ChannelRefuses(Cause.CHANNEL_DELETED) from None
    except discord.Forbidden:  # every channel is cached, even a hidden one, so this is a thread
        raise ChannelRefuses(Cause.THREAD_UNSEEN, channel_id=channel_id) from None
    if not isinstance(channel, Postable):
        raise ChannelRefuses(Cause.NOT_A_TEXT_CHANNEL, channel_id=channel_id)
    granted = channel.permissions_for(guild.me)
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if missing := [flag for flag in (sending, *_NEEDED) if not getattr(granted, flag)]:
        raise ChannelRefuses(Cause.MISSING_PERMISSIONS, channel_id=channel_id, permissions=missing)
    if isinstance(channel, discord.Thread) and channel.locked and not granted.manage_threads:
        raise ChannelRefuses(Cause.THREAD_LOCKED)
    return channel


def bar_to_threads(guild: discord.Guild, channel_id: int) -> Failure | None:
    """Say what keeps the bot from opening a thread under a post in that channel, and writing in it."""
    if not isinstance(channel := guild.get_channel(channel_id), discord.TextChannel):
        return Failure(Cause.TAKES_NO_THREADS, {"channel_id": channel_id})
    granted = channel.permissions_for(guild.me)
    missing = [
        flag for flag in ("create_public_threads", "send_messages_in_threads") if not getattr(granted, flag)
    ]
    return (
        Failure(Cause.MISSING_PERMISSIONS, {"channel_id": channel_id, "permissions": missing})
        if missing
        else None
    )


async def is_gone(channel: Postable, message_id: int) -> bool:
    """Tell whether Discord itself says that the message is gone."""
    try:
        await channel.fetch_message(message_id)
    except (discord.HTTPException, *CONNECTION_ERRORS) as error:
        return isinstance(error, discord.NotFound)
    return False


async def find_post(outgoing: Outgoing, channel: Postable, day: date, sent_at: datetime) -> int | None:
    """Return the id of the bot's own post for that day, looking back as far as the last attempt."""

    def is_it(message: discord.Message) -> bool:
        # A shared result has the same button, but has no picture.
        return message.author.id == channel.guild.me.id and bool(message.embeds) and day_of(message) == day

    return await find_in_history(outgoing, channel, sent_at, is_it)


def day_of(message: discord.Message | None) -> date | None:
    """Read a post's day from its button for the deal, which every release's post has."""
    for custom_id in control_ids(message) if message else ():
        action, _, day = (custom_id or "").partition(":")
        if action == "daily" and day:
            return date.fromisoformat(day)
    return None
