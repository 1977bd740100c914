"""Sending the reminders that players have asked for, at the same pace as the posts."""

import asyncio
import logging
from contextlib import suppress

import discord

from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.reminders.commands import NoteDmChannel, ReminderFailed, TakeReminder
from bastion.features.reminders.views import Reminder
from bastion.words import language_for, speaking
from cogs.kit.cog import Kit
from cogs.kit.pace import Pace
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.reminders.screens import reminder_screen

log = logging.getLogger(__name__)

_SENDERS = 4
_CANNOT_BE_SENT_DMS = (50007, 50278, 10013)  # DMs closed, no server in common, no such user
_UNKNOWN_CHANNEL, _OPENING_TOO_FAST = 10003, 40003
_SECONDS_TO_HOLD_OFF = 60
_TROUBLE = (discord.HTTPException, TimeoutError, *CONNECTION_ERRORS)


class Reminders:
    def __init__(self, kit: Kit, pace: Pace) -> None:
        self._client, self._door, self._replies, self._pace = kit.client, kit.door, kit.replies, pace
        self._held_until = float("-inf")

    async def send(self, player_ids: list[int]) -> None:
        due = iter(player_ids)

        async def work() -> None:
            for player_id in due:
                if asyncio.get_running_loop().time() < self._held_until:
                    return  # the rest stay due
                try:
                    await self._remind(player_id)
                except Refusal as refusal:
                    log.warning("A reminder was not sent: %r", refusal)

        await asyncio.gather(*(work() for _ in range(_SENDERS)))

    async def _remind(self, player_id: int) -> None:
        if (reminder := await self._door.do(THE_BOT, TakeReminder(player_id))) is None:
            return
        try:
            await self._send(player_id, reminder)
        except _TROUBLE as error:
            code = error.code if isinstance(error, discord.HTTPException) else None
            is_final = code in _CANNOT_BE_SENT_DMS
            if not is_final:
                log.warning("A reminder was not sent, and will be tried again: %r", error)
            if code == _OPENING_TOO_FAST:  # the limit is the whole bot's
                self._held_until = asyncio.get_running_loop().time() + _SECONDS_TO_HOLD_OFF
            await self._door.do(THE_BOT, ReminderFailed(player_id, reminder, is_final))
            if code == _UNKNOWN_CHANNEL:
                await self._door.do(THE_BOT, NoteDmChannel(player_id, None))

    async def _send(self, player_id: int, reminder: Reminder) -> None:
        with speaking(language_for(reminder.locale)):
            parts = self._replies.parts(reminder_screen(reminder))
        channel = self._client.get_partial_messageable(reminder.channel_id or await self._open_dm(player_id))
        async with self._pace.request():
            # The nonce covers the library's retries, and our own first ones.
            await channel.send(**parts, nonce=f"{player_id:x}r{reminder.day:%y%m%d}")

    async def _open_dm(self, player_id: int) -> int:
        async with self._pace.request():
            channel = await self._client.create_dm(discord.Object(player_id))
        with suppress(Refusal):  # it can be opened again next time
            await self._door.do(THE_BOT, NoteDmChannel(player_id, channel.id))
        return channel.id
