"""A queue of searches and the processes that serve it, all at one priority of the operating system."""

from __future__ import annotations

import asyncio
import logging
import time
from dataclasses import dataclass, field

from bastion.services.solver.worker_process import Job, JobResult, WorkerProcess

log = logging.getLogger(__name__)

_SECONDS_UNWELL = 300


@dataclass(eq=False)
class Search:
    job: Job
    queue: WorkerQueue
    due: float  # on the monotonic clock; the earliest goes first
    waiters: int = 0
    # None if no process could finish it.
    outcome: asyncio.Future[JobResult | None] = field(default_factory=asyncio.Future)


class WorkerQueue:
    def __init__(self, size: int, niceness: int, patience: float) -> None:
        """Allow a search `patience` seconds, then thrice that in a new process, as a machine may be slow."""
        self.niceness, self._size, self._patience = niceness, size, patience
        self.replaced = 0
        self._queue: list[Search] = []
        self._running: dict[Search, asyncio.Task[None]] = {}
        self._processes: set[WorkerProcess] = set()
        self._idle: list[WorkerProcess] = []
        self._used: set[WorkerProcess] = set()
        self._unwell_until = 0.0

    def __len__(self) -> int:
        return len(self._queue) + len(self._running)

    @property
    def is_well(self) -> bool:
        return time.monotonic() >= self._unwell_until

    def add(self, search: Search) -> None:
        self._queue.append(search)
        self._start_next()

    def withdraw(self, search: Search, *, even_if_running: bool) -> bool:
        """Tell whether the search has left the queue."""
        if search in self._queue:
            self._queue.remove(search)
        elif even_if_running and search in self._running:
            self._running.pop(search).cancel()
            self._start_next()
        return search not in self._running

    def stop_idle(self) -> None:
        """Stop the processes that have had no work since the last call."""
        for process in set(self._idle) - self._used:
            self._idle.remove(process)
            self._stop(process)
        self._used.clear()

    def close(self) -> None:
        for search in [*self._queue, *self._running]:
            self.withdraw(search, even_if_running=True)
            search.outcome.set_result(None)
        for process in list(self._processes):
            self._stop(process)

    def _start_next(self) -> None:
        if self._queue and len(self._running) < self._size:
            search = min(self._queue, key=lambda search: search.due)
            self._queue.remove(search)
            self._running[search] = asyncio.create_task(self._run(search))

    async def _run(self, search: Search) -> None:
        try:
            outcome = await self._try(search.job, self._patience, self._idle.pop() if self._idle else None)
            outcome = outcome or await self._try(search.job, 3 * self._patience, None)
        except Exception as error:  # such as a job that cannot be pickled
            outcome = JobResult(None, error)
        if outcome is None:
            self._unwell_until = time.monotonic() + _SECONDS_UNWELL
        search.outcome.set_result(outcome)
        del self._running[search]
        self._start_next()

    async def _try(self, job: Job, seconds: float, process: WorkerProcess | None) -> JobResult | None:
        try:
            process = process or WorkerProcess(self.niceness)
            self._processes.add(process)
            async with asyncio.timeout(seconds):
                outcome = await process.do(job)
        except TimeoutError:
            log.warning("A solver process gave no answer in %g s; starting another.", seconds)
            self._unwell_until = time.monotonic() + _SECONDS_UNWELL
        except (EOFError, OSError) as error:
            log.warning("A solver process died%s; starting another.", f" ({error})" if str(error) else "")
        else:
            self._idle.append(process)
            self._used.add(process)
            self._unwell_until, process = 0.0, None
            return outcome
        finally:
            if process:
                self._stop(process)
        self.replaced += 1
        return None

    def _stop(self, process: WorkerProcess) -> None:
        if process in self._processes:
            self._processes.remove(process)
            process.stop()
