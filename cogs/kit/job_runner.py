"""The one loop that does the jobs of this process's shards, each when it is due."""

import asyncio
import contextvars
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bastion.core.door import Door
from bastion.core.events import Event
from bastion.core.limits import Clock
from bastion.core.refusals import Refusal
from bastion.services import jobs
from bastion.services.jobs import CLOCKS_MAY_DIFFER, Job, JobKey, JobsAdded, Priority, Shards
from cogs.kit.as_the_bot import AsTheBot
from cogs.kit.outgoing import NoAccess, NotSent, Outgoing

log = logging.getLogger(__name__)

# Does a job, and returns the Unix time at which to do it again, or None. If it raises, it is retried.
Work = Callable[[Job], Awaitable[int | None]]

TICK_SECONDS = 30  # the longest sleep, so that a change to the time of day is noticed
STALLED_SECONDS = 900
MOST_AT_ONCE, _MOST_OLD_AT_ONCE = 50, 2
_POLL_SECONDS, _POLL_SECONDS_IF_SHARED = 300, 2  # another process cannot wake this one
_SECONDS_AFTER_A_DATABASE_ERROR = 10
_SECONDS_OLD_JOBS_YIELD = 10
_SECONDS_A_JOB = 300
_LONGEST_CHAIN = 4  # of jobs that each add the next, such as a post, its thread and its first batch
_WAKE = "jobs_due"


class JobRunner:
    def __init__(
        self, client: discord.Client, door: Door, clock: Clock, outgoing: Outgoing, shards: Shards
    ) -> None:
        self._client, self._clock, self._outgoing, self.shards = client, clock, outgoing, shards
        self._do = AsTheBot(door)
        self.on_tick: list[Callable[[], Awaitable[None]]] = []  # for what is only in this process's memory
        self._work: dict[str, Work] = {}
        self._to_add: list[JobKey] = []
        self._running: dict[JobKey, tuple[Job, asyncio.Task[None]]] = {}
        self._reading = asyncio.Lock()  # a job that ended during a read would look as if it were still due
        self._task: asyncio.Task[None] | None = None
        self._is_stopping = False
        self._context = contextvars.copy_context()  # a job outlives the click that waits for it
        self._look_at = 0.0  # by the time of day, as jobs are
        self._looked_at, self._read_at = math.inf, -math.inf
        # These follow the event loop's clock, which nobody can set.
        self._old_held_until: dict[int, float] = {}  # by server
        self._paused_until = self._ticked_at = -math.inf
        door.watch(self._on_event)

    def register(self, kind: str, work: Work) -> None:
        self._work[kind] = work

    def register_for_process(self, kind: str, work: Work) -> None:
        """Register work that each process does for itself."""

        async def if_ours(job: Job) -> int | None:
            return await work(job) if job.key == self._key_for_process(kind) else None  # shards can move

        self.register(kind, if_ours)

    def add_for_process(self, kind: str) -> None:
        """Add this process's own job of that kind, as soon as the database takes it."""
        self._to_add.append(self._key_for_process(kind))
        self._wake(0)

    @property
    def is_reading_jobs(self) -> bool:
        return self._clock().timestamp() - self._read_at < STALLED_SECONDS

    def start(self) -> None:
        self._task = self._task or asyncio.create_task(self._run())

    async def stop(self, seconds: float = 0) -> None:
        """Give the running jobs so long to finish. Any that is cut short is done at the next start."""
        self._is_stopping = True
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        tasks = [task for _, task in self._running.values()]
        if tasks and seconds:
            await asyncio.wait(tasks, timeout=seconds)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def run_due(self, server_id: int) -> None:
        """Do a server's due jobs for someone who is waiting, ahead of other servers'."""
        for _ in range(_LONGEST_CHAIN):
            async with self._reading:
                due = await self._do(jobs.list_due_in_server(server_id))
                if not due or self._is_stopping or self._seconds_until_open():
                    return
                tasks = [self._start(job) for job in due]
            await asyncio.wait(tasks)

    async def _run(self) -> None:
        while True:
            try:
                await self._step()
            except Exception as error:
                self._pause("Could not read the jobs", error)
            seconds = max(self._look_at - self._clock().timestamp(), self._paused_until - _seconds())
            if seconds > 0:
                # Unlike an asyncio.Event, SimCord knows this for an idle wait, and can move its clock on.
                with suppress(TimeoutError):
                    # Its own timeout can swallow a cancellation, on Python 3.11.
                    async with asyncio.timeout(min(seconds, TICK_SECONDS)):
                        await self._client.wait_for(_WAKE)

    async def _step(self) -> None:
        if _seconds() - self._ticked_at >= TICK_SECONDS - 1:
            self._ticked_at = _seconds()
            for chore in self.on_tick:
                await chore()
        if _seconds() < self._paused_until:
            return
        now = self._clock().timestamp()
        if now < self._looked_at - CLOCKS_MAY_DIFFER:  # a start, or the clock has been set back
            await self._do(jobs.replan_for_the_clock())
        elif self._looked_at <= now < self._look_at:
            return
        is_shared = len(self.shards.ids) < self.shards.total
        self._looked_at, self._look_at = now, now + (_POLL_SECONDS_IF_SHARED if is_shared else _POLL_SECONDS)
        while self._to_add:
            await self._do(jobs.add_job(self._to_add[0]))
            del self._to_add[0]
        async with self._reading:
            await self._start_due_jobs()

    async def _start_due_jobs(self) -> None:
        self._old_held_until = {each: at for each, at in self._old_held_until.items() if at > _seconds()}
        until_spare = self._outgoing.seconds_until_spare()
        held = None if until_spare else set(self._old_held_until)
        waits = [until_spare, *(at - _seconds() for at in self._old_held_until.values())]
        due, next_at = await self._do(jobs.list_due(self.shards, MOST_AT_ONCE, held))
        self._read_at = self._clock().timestamp()
        if not (until_open := self._seconds_until_open()):
            for job in due:
                if self._has_room_for(job):
                    self._start(job)
        now = self._clock().timestamp()
        held_until = [int(now + wait) + 1 for wait in (until_open, *waits) if wait > 0]
        self._look_at = min(self._look_at, next_at or math.inf, *held_until)

    def _has_room_for(self, job: Job) -> bool:
        if job.priority is not Priority.OLD:
            return len(self._running) < MOST_AT_ONCE
        # Edits in a server share rate limits, so an old one waits for the server's other jobs.
        is_server_busy = any(key.server_id == job.server_id for key in self._running)
        old = sum(each.priority is Priority.OLD for each, _ in self._running.values())
        return old < _MOST_OLD_AT_ONCE and not is_server_busy and job.server_id not in self._old_held_until

    def _start(self, job: Job) -> asyncio.Task[None]:
        if job.key not in self._running:
            task = asyncio.create_task(self._attempt(job), context=self._context.copy())
            self._running[job.key] = job, task
        return self._running[job.key][1]

    async def _attempt(self, job: Job) -> None:
        try:
            try:
                async with asyncio.timeout(_SECONDS_A_JOB):
                    next_at = await self._work[job.kind](job)
            except Exception as error:
                await self._note_failure(job, error)
            else:
                await self._do(jobs.finish(job, next_at))
        except Exception as error:  # the job is still due, and must not be run again at once
            self._pause("Could not note how a job went", error)
        async with self._reading:
            del self._running[job.key]
        self._wake(0)

    async def _note_failure(self, job: Job, error: Exception) -> None:
        why = error.code.name.lower().replace("_", " ") if isinstance(error, Refusal) else str(error)
        what = "The %s job in server %s failed, and will be tried again: %s", job.kind, job.server_id, why
        if isinstance(error, NotSent | Refusal):
            is_routine = job.tries or (isinstance(error, NoAccess) and not error.status)
            log.log(logging.DEBUG if is_routine else logging.WARNING, *what)
        else:
            log.error(*what, exc_info=error)
        if isinstance(error, NoAccess):
            code = error.code if error.needs_an_admin else None
            await self._do(jobs.wait_for_access(job, why, code, error.seconds))
            if job.priority is Priority.OLD and error.status:
                self._hold_old_jobs(job.server_id, 0)
            return
        retry_at = await self._do(
            jobs.put_off(job, why, error.seconds if isinstance(error, NotSent) else None)
        )
        if isinstance(error, NotSent) and error.status == 429:
            self._hold_old_jobs(job.server_id, retry_at + 1 - self._clock().timestamp())

    def _hold_old_jobs(self, server_id: int, seconds: float) -> None:
        """Hold a server's old jobs back, since they would meet the same answer or use up the limit."""
        until = _seconds() + max(seconds, _SECONDS_OLD_JOBS_YIELD)
        self._old_held_until[server_id] = max(until, self._old_held_until.get(server_id, until))

    def _pause(self, what: str, error: Exception) -> None:
        if not isinstance(error, Refusal):  # the door has logged those
            log.error("%s; trying again shortly.", what, exc_info=error)
        self._paused_until = max(self._paused_until, _seconds() + _SECONDS_AFTER_A_DATABASE_ERROR)
        self._look_at = 0

    def _key_for_process(self, kind: str) -> JobKey:
        return JobKey(kind, min(self.shards.ids) << 22)  # an id on its first shard, which no server has

    def _seconds_until_open(self) -> float:
        return max(self._outgoing.seconds_until_open(), self._paused_until - _seconds())

    def _on_event(self, event: Event) -> None:
        if isinstance(event, JobsAdded):
            self._wake(event.due_at)

    def _wake(self, at: float) -> None:
        if at < self._look_at:
            self._look_at = at
            self._client.dispatch(_WAKE)


def _seconds() -> float:
    return asyncio.get_running_loop().time()
