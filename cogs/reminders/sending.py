"""The job that sends a player's reminder, once."""

from functools import partial

import discord

from bastion.features.reminders.commands import (
    begin_reminder,
    note_dm_channel,
    note_dms_closed,
    plan_next_reminder,
)
from bastion.features.reminders.views import Reminder
from bastion.services.jobs import Job
from bastion.words import language_for, speaking
from cogs.kit.cog import Kit
from cogs.kit.history import find_in_history, fingerprint_of, fingerprint_of_parts
from cogs.kit.outgoing import NotSent
from cogs.reminders.screens import reminder_screen

_CANNOT_BE_SENT_DMS = (50007, 50278, 10013)  # DMs closed, no server in common, no such user
_UNKNOWN_CHANNEL = 10003


class ReminderSender:
    def __init__(self, kit: Kit) -> None:
        self._client, self._outgoing, self._replies = kit.client, kit.outgoing, kit.replies
        self._do = kit.as_the_bot

    async def remind(self, job: Job) -> int | None:
        player_id = job.item_id
        if reminder := await self._do(begin_reminder(player_id)):
            try:
                await self._send(player_id, reminder)
            except NotSent as error:
                if error.code in _CANNOT_BE_SENT_DMS:
                    await self._do(note_dms_closed(player_id))
                    return None
                if error.code == _UNKNOWN_CHANNEL:
                    await self._do(note_dm_channel(player_id, None))
                raise
        return await self._do(plan_next_reminder(player_id, reminder))

    async def _send(self, player_id: int, reminder: Reminder) -> None:
        with speaking(language_for(reminder.locale)):
            parts = self._replies.parts(reminder_screen(reminder))
        channel = self._client.get_partial_messageable(reminder.channel_id or await self._open_dm(player_id))
        fingerprint = fingerprint_of_parts(parts)  # its buttons carry its day
        if reminder.tried_at and await find_in_history(
            self._outgoing, channel, reminder.tried_at, lambda each: fingerprint_of(each) == fingerprint
        ):
            return
        # The nonce covers a try that is still on its way.
        await self._outgoing.request(
            lambda: channel.send(**parts, nonce=f"{player_id:x}r{reminder.day:%y%m%d}")
        )

    async def _open_dm(self, player_id: int) -> int:
        opening = partial(self._client.create_dm, discord.Object(player_id))
        channel = await self._outgoing.request(opening, lane="opening DMs")
        await self._do(note_dm_channel(player_id, channel.id))
        return channel.id
