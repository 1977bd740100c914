"""Keeping time: which servers need a post, and what to do when one fails."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord
from discord.ext import commands

from bastion.core.commands.time import RunHourlyWork
from bastion.core.events import Event, GameChanged
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.features.posts.commands import PostFailed, SeeBatch, ServersDue
from bastion.features.posts.views import BATCH, KIND
from bastion.features.reminders.commands import RemindersDue
from bastion.features.servers.commands.membership import CrownPassed, CrownsDue
from bastion.features.servers.commands.retention import DeleteExpired
from bastion.features.servers.views import Cause
from bastion.services.idle_work import RunIdleWork
from bastion.services.outbox import MessageKey
from bastion.words import ENGLISH, speaking
from cogs.kit.boundary import Work
from cogs.kit.cog import BastionCog, Kit
from cogs.kit.outbox import Edit
from cogs.kit.replies import is_refusal
from cogs.kit.ticker import Ticker
from cogs.posts.delivery import Delivery
from cogs.posts.failures import failure_of
from cogs.posts.finishers import batch_screen
from cogs.reminders.sending import Reminders
from cogs.servers.channels import ChannelRefuses
from cogs.servers.member_refresh import MemberRefresh
from cogs.servers.problems import failure_words

log = logging.getLogger(__name__)

# All are seconds. Waits follow the event loop's clock, which nobody can set.
TICK_SECONDS = 30  # also how long news is gathered before a post is edited
_ROUND_EVERY = 300  # every zone's hours begin on one of these, and other processes' news is found
_LONGEST_WAIT = 3600
_AN_ATTEMPT = 300
_MOST_MISSED = 3  # rounds, before health says so


class Retry(NamedTuple):
    failures: int
    at: float


class Poster(BastionCog):
    def __init__(self, kit: Kit, member_refresh: MemberRefresh) -> None:
        super().__init__(kit)
        self.pace, self.member_refresh = kit.pace, member_refresh
        self._outcomes = Counter({"sent": 0, "failed": 0})
        self._delivery, self._reminders = (
            Delivery(kit, self.pace, self.member_refresh),
            Reminders(kit, self.pace),
        )
        self._ticker = Ticker(TICK_SECONDS, self._tick)
        self._has_news = False  # spares a look at the ledger while nothing is happening
        self.door.watch(self._on_event)
        self.outbox.register(KIND, self._delivery.draw_edit, TICK_SECONDS)
        self.outbox.register(BATCH, self._draw_batch, TICK_SECONDS)
        self._jobs: dict[int, asyncio.Task[None]] = {}  # one a server, so that none waits for another
        self._retries: dict[int, Retry] = {}
        self._uncrowned: set[int] = set()  # servers whose champions' role may be out of step
        self._crowns_due: set[int] = set()
        self._prepared_hour = self._round_number = -1.0
        self._watchdog, self._rounds_missed = Ticker(_ROUND_EVERY, self._miss_a_round), _MOST_MISSED

    @property
    def is_keeping_time(self) -> bool:
        return self._rounds_missed < _MOST_MISSED

    @property
    def outcomes(self) -> Counter[str]:
        edits = self.outbox.outcomes
        return Counter(
            sent=self._outcomes["sent"],
            edited=edits[KIND, "edited"],
            failed=self._outcomes["failed"] + edits[KIND, "failed"],
        )

    @property
    def waiting(self) -> int:
        return len(self._jobs)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        self._watchdog.ensure_running()
        self._ticker.ensure_running()

    async def _miss_a_round(self) -> None:
        """Each round wipes the count."""
        self._rounds_missed += 1

    def _on_event(self, event: Event) -> None:
        self._has_news |= not isinstance(event, GameChanged)

    async def stop(self, seconds: float) -> None:
        """An attempt that cannot finish in time is picked up from the ledger at the next start."""
        self._ticker.cancel()
        self._watchdog.cancel()
        if jobs := list(self._jobs.values()):
            await asyncio.wait(jobs, timeout=seconds)
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)

    async def post_now(self, server_id: int) -> None:
        """Post for an admin who is waiting, without queueing behind other servers' posts."""
        while job := self._jobs.get(server_id):
            await asyncio.wait([job])
        self._retries.pop(server_id, None)
        self._delivery.threads.try_afresh(server_id)
        await asyncio.wait([self._start(server_id, partial(self._post, server_id), queue=False)])

    async def _draw_batch(self, key: MessageKey) -> Edit:
        finishers = await self.member_refresh.before_showing(
            key.server_id,
            partial(self.door.do, THE_BOT, SeeBatch(key)),
            lambda batch: [each.player_id for each in batch.named],
        )
        with speaking(await self.server_language(key.server_id)):
            return Edit(batch_screen(finishers), is_worth_sending=bool(finishers.total))

    async def _tick(self) -> None:
        now, time_of_day = _seconds(), self.clock().timestamp()
        is_time = time_of_day // _ROUND_EVERY != self._round_number or self._rounds_missed
        if is_time or self._has_news or any(retry.at <= now for retry in self._retries.values()):
            await self._round(now)
            self._round_number = time_of_day // _ROUND_EVERY
        if self._prepared_hour != time_of_day // 3600:
            self._prepared_hour = time_of_day // 3600
            await self.door.do(THE_BOT, RunHourlyWork())
            await self.door.do(THE_BOT, DeleteExpired(self._is_absent))
        await self.door.do(THE_BOT, RunIdleWork())

    def _is_absent(self, server_id: int) -> bool:
        return self.is_ours(server_id) and self.client.get_guild(server_id) is None

    async def _round(self, now: float) -> None:
        self._has_news = False
        try:
            work = await self._work()
        except Exception:
            self._has_news = True
            raise
        self._retries = {server_id: retry for server_id, retry in self._retries.items() if server_id in work}
        for server_id in filter(self.is_ours, work):
            retry = self._retries.get(server_id)
            # The champions' role does not wait for a failing post's next try.
            has_new_crown = server_id in self._crowns_due and server_id not in self._uncrowned
            if server_id not in self._jobs and (retry is None or retry.at <= now or has_new_crown):
                self._start(server_id, work[server_id])
        self._rounds_missed = 0

    async def _work(self) -> dict[int, Work]:
        """List the work by server. Reminders are the job of server 0, which is on shard 0, as DMs are."""
        self._crowns_due = set(await self.door.do(THE_BOT, CrownsDue()))
        work: dict[int, Work] = {
            each: partial(self._crown, each) for each in self._uncrowned | self._crowns_due
        }
        work |= {each: partial(self._post, each) for each in await self.door.do(THE_BOT, ServersDue())}
        if players := await self.door.do(THE_BOT, RemindersDue()):
            work[0] = partial(self._reminders.send, players)
        return work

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
            self._outcomes["failed"] += 1
            if isinstance(error, TimeoutError):
                _reopen_global_gate(self.client)
            failures = self._retries[server_id].failures + 1 if server_id in self._retries else 1
            wait = min(TICK_SECONDS * 2 ** min(failures - 1, 10), _LONGEST_WAIT)
            self._retries[server_id] = Retry(failures, _seconds() + wait)
            _log_failure(server_id, error)
        finally:
            del self._jobs[server_id]
            self._has_news = True  # more may have been waiting behind this job

    async def _post(self, server_id: int) -> None:
        try:
            async with asyncio.timeout(_AN_ATTEMPT):
                was_sent = await self._delivery.post(server_id)
        except Exception as error:
            refused = isinstance(error, ChannelRefuses) or is_refusal(error)
            with suppress(Refusal):
                await self.door.do(THE_BOT, PostFailed(server_id, failure_of(error), refused))
            await self._crown(server_id)
            raise
        self._outcomes["sent"] += was_sent
        await self._crown(server_id)

    async def _crown(self, server_id: int) -> None:
        self._uncrowned.add(server_id)
        began_at, is_due = self.clock(), server_id in self._crowns_due
        if not await self._delivery.crown(server_id):
            if is_due:
                raise ConnectionError("the server is unavailable")
        elif is_due:
            await self.door.do(THE_BOT, CrownPassed(server_id, began_at))
        self._uncrowned.discard(server_id)


def _seconds() -> float:
    return asyncio.get_running_loop().time()


def _reopen_global_gate(client: discord.Client) -> None:
    """Cancelled while waiting out a global 429, discord.py would hold back every later request for good."""
    if gate := client.http._global_over:
        gate.set()


def _log_failure(server_id: int, error: Exception) -> None:
    if (failure := failure_of(error)).cause is Cause.SURPRISE:
        log.error("The daily post in server %s failed.", server_id, exc_info=error)
    else:
        with speaking(ENGLISH):
            log.warning("The daily post in server %s failed: %s", server_id, failure_words(failure))
