"""The processes that do slow work, so that the event loop never does, and whose turn it is to use them."""

import asyncio
import os
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, TypeVarTuple, cast

from bastion.core.refusals import Busy, RefusalCode
from bastion.services.solver.worker_process import Job
from bastion.services.solver.worker_queue import Search, WorkerQueue

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

QUEUE_LENGTH = 64
PATIENCE = 20.0  # seconds; the slowest hint takes about two
# Background work gets only what CPU is left over, so it can be slow without being stuck.
_BACKGROUND_PATIENCE = 900.0


class Run(Protocol):
    async def __call__(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result: ...


class WorkerPool:
    """Five queues, each with processes of its own, so that no kind of work waits behind a slower kind.

    Those who ask for the same job at once share one run of it, in the most urgent of their queues.
    """

    def __init__(
        self, count: int | None = None, queue_length: int = QUEUE_LENGTH, patience: float = PATIENCE
    ) -> None:
        count = count or min(max((os.cpu_count() or 1) - 1, 1), 4)
        self._prompt = WorkerQueue(count, niceness=5, patience=patience)
        self._long = WorkerQueue(count, niceness=14, patience=3 * patience)
        self._making = WorkerQueue(count, niceness=16, patience=6 * patience)
        self._background = WorkerQueue(1, niceness=19, patience=_BACKGROUND_PATIENCE)
        self._ahead = WorkerQueue(1, niceness=19, patience=_BACKGROUND_PATIENCE)
        self._queues = (self._prompt, self._long, self._making, self._background, self._ahead)
        self._queue_length = queue_length
        self._askers: dict[WorkerQueue, set[Hashable]] = {queue: set() for queue in self._queues}
        self._searches: dict[Hashable, Search] = {}
        self._is_closed = False

    @property
    def waiting(self) -> int:
        """Count the searches that are queued or running."""
        return sum(map(len, self._queues))

    @property
    def replaced(self) -> int:
        """Count the processes that have hung or died."""
        return sum(queue.replaced for queue in self._queues)

    @property
    def is_well(self) -> bool:
        """Return False from a hang, or two deaths in a row, until a search succeeds or five minutes pass."""
        return all(queue.is_well for queue in self._queues)

    async def run(
        self, asker: Hashable, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Run a short search that someone is waiting for."""
        with self._place_for(asker, self._prompt):
            return cast(Result, await self._result(self._prompt, time.monotonic(), Job(job, arguments)))

    @contextmanager
    def in_slices(self, asker: Hashable, seconds: float) -> Iterator[Run]:
        """Run long work of about so many seconds. Between its slices, shorter work can overtake it."""
        due = time.monotonic() + seconds

        async def run(job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
            return cast(Result, await self._result(self._long, due, Job(job, arguments)))

        with self._place_for(asker, self._long):
            yield run

    async def run_long(
        self, asker: Hashable, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Run a job of a second or so, which must not hold up anyone's hint."""
        with self.in_slices(asker, seconds=1) as run:
            return await run(job, *arguments)

    async def make(
        self, asker: Hashable, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Make a puzzle or choose a day's deal, which can take many seconds, for someone who is waiting."""
        with self._place_for(asker, self._making):
            return cast(Result, await self._result(self._making, time.monotonic(), Job(job, arguments)))

    async def run_in_background(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return cast(Result, await self._result(self._background, time.monotonic(), Job(job, arguments)))

    async def run_ahead(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Run background work that may be wanted within seconds, and so cannot wait behind the rest."""
        return cast(Result, await self._result(self._ahead, time.monotonic(), Job(job, arguments)))

    def rest(self) -> None:
        """Stop the processes that have had no work since the last call, to free their memory."""
        for queue in self._queues:
            queue.stop_idle()

    def close(self) -> None:
        self._is_closed = True
        for queue in self._queues:
            queue.close()

    @contextmanager
    def _place_for(self, asker: Hashable, queue: WorkerQueue) -> Iterator[None]:
        askers = self._askers[queue]
        if asker in askers:
            raise Busy(RefusalCode.STILL_WORKING)
        if len(askers) >= self._queue_length:
            raise Busy(RefusalCode.SOLVER_BUSY)
        askers.add(asker)
        try:
            yield
        finally:
            askers.remove(asker)

    async def _result(self, queue: WorkerQueue, due: float, job: Job) -> Any:
        if self._is_closed:
            raise Busy(RefusalCode.SOLVER_BUSY)
        search = self._join(queue, due, job)
        search.waiters += 1
        try:
            outcome = await asyncio.shield(search.outcome)
        finally:
            search.waiters -= 1
            # One that has begun is left to finish, which costs less than a new process.
            is_unwanted = not search.waiters and not search.outcome.done()
            if is_unwanted and search.queue.withdraw(search, even_if_running=False):
                search.outcome.cancel()
        if outcome is None:
            raise Busy(RefusalCode.SOLVER_BUSY)
        if outcome.error:
            raise outcome.error
        return outcome.result

    def _join(self, queue: WorkerQueue, due: float, job: Job) -> Search:
        name = _name_of(job)
        search = self._searches.get(name)
        if search is None or search.outcome.done():
            search = self._searches[name] = Search(job, queue, due)
            search.outcome.add_done_callback(lambda _: self._forget(name))
            queue.add(search)
        elif queue.niceness < search.queue.niceness:
            search.queue.withdraw(search, even_if_running=True)
            search.queue, search.due = queue, due
            queue.add(search)
        return search

    def _forget(self, name: Hashable) -> None:
        if name in self._searches and self._searches[name].outcome.done():
            del self._searches[name]


def _name_of(job: Job) -> Hashable:
    """Return the key under which a job is shared. One with an unhashable argument gets a key of its own."""
    try:
        hash(job)
    except TypeError:
        return object()
    return job
