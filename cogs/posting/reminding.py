"""Sending the reminders that players have asked for, at the same pace as the posts."""

import asyncio
import logging

import discord

from bastion.play.door.reminding import StopReminding, TakeReminder
from bastion.play.refusals import Refusal
from bastion.play.views.coming_back import Reminder
from bastion.play.views.profile import Player
from bastion.words import language_for, speaking
from cogs.kit.cog import Kit
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.posting.edits import is_refusal
from cogs.posting.pace import Pace
from cogs.screens.reminder import reminder_screen

log = logging.getLogger(__name__)

_SENDERS = 4


class Reminders:
    def __init__(self, kit: Kit, pace: Pace) -> None:
        self._client, self._door, self._replies, self._pace = kit.client, kit.play, kit.replies, pace

    async def send(self, player_ids: list[int]) -> None:
        due = iter(player_ids)

        async def work() -> None:
            for player_id in due:
                try:
                    await self._remind(Player(player_id))
                except (Refusal, discord.HTTPException, TimeoutError, *CONNECTION_ERRORS) as error:
                    log.warning("A reminder was not sent: %r", error)

        await asyncio.gather(*(work() for _ in range(_SENDERS)))

    async def _remind(self, player: Player) -> None:
        if reminder := await self._door.do(player, TakeReminder()):
            try:
                await self._send(player.id, reminder)
            except discord.HTTPException as error:
                if not is_refusal(error):
                    raise
                await self._door.do(player, StopReminding(was_refused=True))

    async def _send(self, player_id: int, reminder: Reminder) -> None:
        with speaking(language_for(reminder.locale)):
            parts = self._replies.parts(reminder_screen(reminder))
        async with self._pace.request():
            channel = await self._client.create_dm(discord.Object(player_id))
        async with self._pace.request():
            # The nonce covers the library's own retries.
            await channel.send(**parts, nonce=f"{player_id:x}r{reminder.day:%y%m%d}")
