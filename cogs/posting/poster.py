"""Keeping time: which servers need a post or an edit, and what to do when one fails."""

import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

import discord
from discord.ext import commands, tasks

from bastion.play.door.bookkeeping import OutdatedPosts, PostFailed, PrepareDays, Rest, ServersDue
from bastion.play.events import Event, GameChanged
from bastion.play.refusals import Refusal
from bastion.play.views.profile import THE_BOT
from bastion.play.views.schedule import Post
from cogs.kit.boundary import Work
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.replies import CONNECTION_ERRORS
from cogs.posting.channels import ChannelRefuses
from cogs.posting.delivery import Delivery
from cogs.posting.edits import is_refusal
from cogs.posting.pace import Pace

log = logging.getLogger(__name__)

TICK_SECONDS = 30  # also how long news is gathered before a post is edited
_ROUND_AT_LEAST_EVERY = timedelta(minutes=5)  # for news from other processes
_LONGEST_WAIT = timedelta(hours=1)
_SECONDS_AN_ATTEMPT = 300


class Retry(NamedTuple):
    failures: int
    at: datetime


class Poster(BastionCog):
    def __init__(self, kit: Kit) -> None:
        super().__init__(kit)
        shard_ids, shard_count = self.client.shard_ids, self.client.shard_count
        self.pace = Pace(len(shard_ids) / shard_count if shard_ids and shard_count else 1.0)
        self._delivery = Delivery(kit, self.pace)
        self._has_news = False  # spares a look at the ledger while nothing is happening
        self.door.watch(self._hear)
        self._jobs: dict[int, asyncio.Task[None]] = {}  # one a server, so that none waits for another
        self._retries: dict[int, Retry] = {}
        self._prepared: tuple[object, ...] = ()
        self.last_round: datetime | None = None

    @property
    def is_keeping_time(self) -> bool:
        return self.last_round is not None and self.clock() - self.last_round < 3 * _ROUND_AT_LEAST_EVERY

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._tick.is_running():
            self._tick.start()

    def _hear(self, event: Event) -> None:
        self._has_news |= not isinstance(event, GameChanged)

    async def stop(self, seconds: float) -> None:
        """An attempt that cannot finish in time is picked up from the ledger at the next start."""
        self._tick.cancel()
        if jobs := list(self._jobs.values()):
            await asyncio.wait(jobs, timeout=seconds)
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)

    async def post_now(self, server_id: int) -> None:
        """For an admin who is waiting, so it does not queue behind other servers' posts."""
        while job := self._jobs.get(server_id):
            await asyncio.wait([job])
        self._retries.pop(server_id, None)
        await asyncio.wait([self._start(server_id, partial(self._post, server_id), queue=False)])

    @tasks.loop(seconds=TICK_SECONDS)
    async def _tick(self) -> None:
        now, last = self.clock(), self.last_round
        await self.door.do(THE_BOT, Rest())
        if self._prepared != (hour := (now.date(), now.hour)):
            self._prepared, self._has_news = hour, True
            await self.door.do(THE_BOT, PrepareDays())
        is_overdue = last is None or not timedelta() <= now - last < _ROUND_AT_LEAST_EVERY
        if is_overdue or self._has_news or any(retry.at <= now for retry in self._retries.values()):
            await asyncio.create_task(self._round(now))

    async def _round(self, now: datetime) -> None:
        self._has_news = False
        try:
            outdated: dict[int, list[Post]] = {}
            for post in await self.door.do(THE_BOT, OutdatedPosts()):
                outdated.setdefault(post.server_id, []).append(post)
            work = {server_id: partial(self._delivery.edit, posts) for server_id, posts in outdated.items()}
            work |= {
                server_id: partial(self._post, server_id)
                for server_id in await self.door.do(THE_BOT, ServersDue())
            }
        except Exception:  # anything that escaped would end the loop for good
            self._has_news = True
            log.exception("Could not read the daily schedule; trying again shortly.")
            return
        self._retries = {server_id: retry for server_id, retry in self._retries.items() if server_id in work}
        for server_id in filter(self.is_ours, work):
            retry = self._retries.get(server_id)
            if server_id not in self._jobs and (retry is None or retry.at <= now):
                self._start(server_id, work[server_id])
        self.last_round = now

    def _start(self, server_id: int, work: Work, *, queue: bool = True) -> asyncio.Task[None]:
        job = self._jobs[server_id] = asyncio.create_task(self._attempt(server_id, work, queue))
        return job

    async def _attempt(self, server_id: int, work: Work, queue: bool) -> None:
        try:
            if queue:
                await self.pace.admit()
            await work()
            self._retries.pop(server_id, None)
        except Exception as error:
            if isinstance(error, TimeoutError):
                _reopen_global_gate(self.client)
            failures = self._retries[server_id].failures + 1 if server_id in self._retries else 1
            wait = min(timedelta(seconds=TICK_SECONDS) * 2 ** min(failures - 1, 10), _LONGEST_WAIT)
            self._retries[server_id] = Retry(failures, self.clock() + wait)
            if reason := _reason(error):
                log.warning("The daily post in server %s failed: %s", server_id, reason)
            else:
                log.exception("The daily post in server %s failed.", server_id)
        finally:
            del self._jobs[server_id]
            self._has_news = True  # more may have been waiting behind this job

    async def _post(self, server_id: int) -> None:
        try:
            async with asyncio.timeout(_SECONDS_AN_ATTEMPT):
                await self._delivery.post(server_id)
        except Exception as error:
            refused = isinstance(error, ChannelRefuses) or is_refusal(error)
            with suppress(Refusal):
                reason = _reason(error) or "Something went wrong on my side."
                await self.door.do(THE_BOT, PostFailed(server_id, reason, refused))
            raise


def _reopen_global_gate(client: discord.Client) -> None:
    """Cancelled while waiting out a global 429, discord.py would hold back every later request for good."""
    if gate := client.http._global_over:
        gate.set()


def _reason(error: Exception) -> str | None:
    """In words for the server's admin, or None if the error is a surprise."""
    if isinstance(error, ChannelRefuses):
        return str(error)
    if isinstance(error, discord.NotFound):
        return "The channel has been deleted."
    if isinstance(error, discord.Forbidden):
        return f"Discord refused me permission (code {error.code}). Check my permissions in the channel."
    if isinstance(error, discord.HTTPException):
        return f"Discord answered with error {error.status} (code {error.code})."
    if isinstance(error, (*CONNECTION_ERRORS, TimeoutError)):
        return "I couldn't reach Discord."
    return "I was too busy." if isinstance(error, Refusal) else None
