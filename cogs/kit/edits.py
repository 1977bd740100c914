"""Changing the words of a message that the bot sent some time ago."""

import logging

import discord

from cogs.kit.pace import Pace
from cogs.kit.screen import Screen, as_content

log = logging.getLogger(__name__)

_ARCHIVED_THREAD = 50083


def is_refusal(error: BaseException) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


async def reword(
    client: discord.Client,
    pace: Pace,
    channel_id: int,
    message_id: int,
    words: str,
    pings: discord.AllowedMentions | None = None,
    view: discord.ui.View | None = None,
    pictured: Screen | None = None,  # whose pictures replace the message's
) -> None:
    """Raises only if another try might work. Discord works out the mentions afresh, so repeat the pings."""
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)

    async def edit() -> None:
        async with pace.request():
            await message.edit(
                content=as_content(words),
                allowed_mentions=pings or discord.AllowedMentions.none(),
                view=view or discord.utils.MISSING,
                embeds=pictured.embeds() if pictured else discord.utils.MISSING,
                attachments=pictured.files() if pictured else discord.utils.MISSING,
            )

    try:
        try:
            await edit()
        except discord.HTTPException as error:
            if error.code != _ARCHIVED_THREAD:
                raise
            async with pace.request():
                await client.http.edit_channel(channel_id, archived=False)
            await edit()
    except discord.NotFound:
        pass  # a message that is gone names nobody
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise
        log.warning(
            "Cannot edit message %s in channel %s, so it stays as it is: %s", message_id, channel_id, error
        )
