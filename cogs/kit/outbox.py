"""Keeping the messages of challenges and races true, with no click."""

import asyncio
import logging
from typing import ClassVar

import discord
from discord.ext import commands

from bastion.core.command import Command
from bastion.core.events import Event
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.challenges.commands import BeginChallengeEdit, ChallengeEditFailed, OutdatedChallenges
from bastion.features.challenges.events import ChallengeChanged
from bastion.features.challenges.views import Challenge
from bastion.features.races.commands import BeginRaceEdit, RaceEditFailed, RacesToEdit
from bastion.features.races.events import RaceChanged
from bastion.features.races.views import Race
from bastion.words import speaking
from cogs.challenges import challenge_words
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.edits import reword
from cogs.kit.pace import Pace
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.kit.ticker import Ticker
from cogs.races.screens import race_screen

log = logging.getLogger(__name__)

SECONDS_BETWEEN_RACE_EDITS = 5
_SECONDS_BETWEEN_LOOKS = 300


class _Editor(BastionCog):
    """Works when there is news, and looks now and then for edits that failed or were cut short."""

    news: ClassVar[type[Event]]

    def __init__(self, kit: Kit, pace: Pace) -> None:
        super().__init__(kit)
        self._pace, self._has_news = pace, False
        self._working: asyncio.Task[None] | None = None
        self._look = Ticker(_SECONDS_BETWEEN_LOOKS, self._look_now)
        self.door.watch(self._on_event)

    async def edit_all(self) -> None:
        raise NotImplementedError

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._look.keep_going()

    async def cog_unload(self) -> None:
        self._look.cancel()
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])

    async def _look_now(self) -> None:
        self.wake()

    def wake(self) -> None:
        self._has_news = True
        if self._working is None or self._working.done():
            self._working = asyncio.create_task(self._catch_up())

    def _on_event(self, event: Event) -> None:
        if isinstance(event, self.news):
            self.wake()

    async def _catch_up(self) -> None:
        while self._has_news:
            await self._edit_once()

    async def _edit_once(self) -> None:
        self._has_news = False
        try:
            await self.edit_all()
        except (Refusal, discord.HTTPException, TimeoutError, *CONNECTION_ERRORS) as error:
            log.warning("Put off updating some standings: %r", error)

    async def _send(
        self,
        shown: Challenge | Race,
        words: str,
        if_it_fails: Command[None],
        view: discord.ui.View | None = None,
    ) -> None:
        try:
            await reword(
                self.client, self._pace, shown.channel_id or 0, shown.message_id or 0, words, view=view
            )
        except BaseException:
            await self.door.do(THE_BOT, if_it_fails)
            raise


class ChallengeEditor(_Editor):
    news = ChallengeChanged

    async def edit_all(self) -> None:
        for challenge_id in await self.door.do(THE_BOT, OutdatedChallenges()):
            challenge = await self.door.do(THE_BOT, BeginChallengeEdit(challenge_id))
            with speaking(challenge.language):
                await self._send(challenge, challenge_words(challenge), ChallengeEditFailed(challenge_id))


class RaceEditor(_Editor):
    """In batches, for as long as any race is running."""

    news = RaceChanged

    def __init__(self, kit: Kit, pace: Pace) -> None:
        super().__init__(kit, pace)
        self._batches = Ticker(SECONDS_BETWEEN_RACE_EDITS, self._next_batch)

    def wake(self) -> None:
        self._has_news = True
        self._batches.keep_going()

    async def cog_unload(self) -> None:
        self._batches.cancel()
        await super().cog_unload()

    async def _next_batch(self) -> None:
        if self._has_news:
            await self._edit_once()
        else:
            self._batches.cancel()

    async def edit_all(self) -> None:
        for race_id in await self.door.do(THE_BOT, RacesToEdit()):
            self._has_news = True
            if race := await self.door.do(THE_BOT, BeginRaceEdit(race_id)):
                with speaking(race.language):
                    screen = race_screen(race)
                await self._send(race, screen.content or "", RaceEditFailed(race_id), screen.view())
