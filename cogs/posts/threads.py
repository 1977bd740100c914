"""Opening the thread under a post."""

import logging

import discord

from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.posts.commands import SeeThreadOwed, ThreadOpened
from bastion.words import _, language_for, speaking
from bastion.words.days import day_name
from cogs.kit.cog import Kit
from cogs.kit.replies import CONNECTION_ERRORS, is_refusal
from cogs.servers.channels import bar_to_threads

log = logging.getLogger(__name__)

_ALREADY_OPEN = 160004


class Threads:
    def __init__(self, kit: Kit) -> None:
        self._client, self._door, self._pace = kit.client, kit.door, kit.pace
        self._refused: dict[int, int] = {}  # by server: the post whose thread Discord would not open

    def try_afresh(self, server_id: int) -> None:
        self._refused.pop(server_id, None)

    async def open_if_owed(self, server_id: int) -> None:
        """A failure never counts against the post. The post's next edit tries again."""
        try:
            await self._open(server_id)
        except (Refusal, discord.HTTPException, TimeoutError, *CONNECTION_ERRORS) as error:
            log.warning("Cannot open the daily post's thread in server %s: %r", server_id, error)

    async def _open(self, server_id: int) -> None:
        owed, guild = (
            await self._door.do(THE_BOT, SeeThreadOwed(server_id)),
            self._client.get_guild(server_id),
        )
        if owed is None or guild is None or self._refused.get(server_id) == owed.message_id:
            return
        channel = guild.get_channel(owed.server.channel_id)
        if not isinstance(channel, discord.TextChannel) or bar_to_threads(guild, channel.id):
            return  # /setup says why
        with speaking(language_for(owed.server.language or guild.preferred_locale)):
            name = _("Daily Bastion · {day}", day=day_name(owed.day))
        try:
            async with self._pace.request():
                await channel.get_partial_message(owed.message_id).create_thread(
                    name=name, auto_archive_duration=1440
                )
        except discord.HTTPException as error:
            if error.code != _ALREADY_OPEN:
                if is_refusal(error):
                    self._refused[server_id] = owed.message_id
                raise
        await self._door.do(THE_BOT, ThreadOpened(server_id, owed.day))
