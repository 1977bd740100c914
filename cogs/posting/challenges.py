"""Keeping each challenge's message true, with no click."""

import asyncio
import logging

import discord
from discord.ext import commands, tasks

from bastion.play.door.sharing import BeginChallengeEdit, ChallengeEditFailed, OutdatedChallenges
from bastion.play.events import ChallengeChanged, Event
from bastion.play.refusals import Refusal
from bastion.play.views.profile import THE_BOT
from bastion.words import speaking
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.posting.edits import reword
from cogs.posting.pace import Pace
from cogs.screens.share import challenge_words

log = logging.getLogger(__name__)


class ChallengeEditor(BastionCog):
    def __init__(self, kit: Kit, pace: Pace) -> None:
        super().__init__(kit)
        self._pace, self._has_news = pace, False
        self._working: asyncio.Task[None] | None = None
        self.door.watch(self._hear)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._look_now_and_then.is_running():
            self._look_now_and_then.start()

    async def cog_unload(self) -> None:
        self._look_now_and_then.cancel()
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])

    @tasks.loop(minutes=5)
    async def _look_now_and_then(self) -> None:
        """For edits that failed, or that a crash cut short."""
        self._hear(ChallengeChanged())

    def _hear(self, event: Event) -> None:
        if isinstance(event, ChallengeChanged):
            self._has_news = True
            if self._working is None or self._working.done():
                self._working = asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._has_news:
            self._has_news = False
            try:
                for challenge_id in await self.door.do(THE_BOT, OutdatedChallenges()):
                    await self._edit(challenge_id)
            except (Refusal, discord.HTTPException, TimeoutError, *CONNECTION_ERRORS) as error:
                log.warning("Put off updating challenges: %r", error)

    async def _edit(self, challenge_id: int) -> None:
        challenge = await self.door.do(THE_BOT, BeginChallengeEdit(challenge_id))
        with speaking(challenge.language):
            words = challenge_words(challenge)
        try:
            await reword(self.client, self._pace, challenge.channel_id or 0, challenge.message_id or 0, words)
        except BaseException:
            await self.door.do(THE_BOT, ChallengeEditFailed(challenge_id))
            raise
