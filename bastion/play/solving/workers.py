"""The processes that do slow work, so that the event loop never does."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar, TypeVarTuple

from bastion.play.refusals import Busy, Why

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

QUEUE_LENGTH = 64


class Workers:
    """Two pools: one for players who are waiting, and one that proves par with whatever CPU is left."""

    def __init__(self, count: int | None = None, queue_length: int = QUEUE_LENGTH) -> None:
        self._prompt = _Pool(count or min(max((os.cpu_count() or 1) - 1, 1), 4), niceness=5)
        self._background = _Pool(1, niceness=19)
        self._queue_length = queue_length
        self._askers: set[Hashable] = set()

    async def run(
        self, asker: Hashable, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        if asker in self._askers:
            raise Busy(Why.STILL_WORKING)
        if len(self._askers) >= self._queue_length:
            raise Busy(Why.SOLVER_BUSY)
        self._askers.add(asker)
        try:
            return await self._prompt.run(job, *arguments)
        finally:
            self._askers.discard(asker)

    async def run_in_background(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await self._background.run(job, *arguments)

    def rest(self) -> None:
        """Give back the memory of a pool that has had no work since the last call."""
        self._prompt.stop_if_idle()
        self._background.stop_if_idle()

    def close(self) -> None:
        self._prompt.close()
        self._background.close()


class _Pool:
    def __init__(self, size: int, niceness: int) -> None:
        self._size, self._niceness = size, niceness
        self._executor: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._jobs = 0
        self._was_used = self._closed = False

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        self._jobs += 1
        try:
            for _attempt in range(2):
                if self._closed:
                    break
                executor = self._executor or self._start()
                try:
                    with _ctrl_c_held_back():
                        result = asyncio.get_running_loop().run_in_executor(executor, job, *arguments)
                    return await result
                except BrokenProcessPool:
                    if executor is self._executor:
                        log.warning("A solver process died; starting another.")
                        self._stop()
            raise Busy(Why.SOLVER_BUSY)
        finally:
            self._jobs -= 1
            self._was_used = True

    def stop_if_idle(self) -> None:
        if not self._jobs and not self._was_used:
            self._stop()
        self._was_used = False

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(
            self._size, context, _prepare, (self._lifeline[0], self._niceness)
        )
        return self._executor

    def _stop(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False)
        for end in self._lifeline:
            end.close()
        self._executor, self._lifeline = None, ()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker started in here inherits that, so Ctrl-C cannot catch it while it is still importing."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(lifeline: Connection, niceness: int) -> None:
    # Ctrl-C reaches the whole process group; the bot decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with, args=(lifeline,), daemon=True).start()


def _die_with(lifeline: Connection) -> None:
    """The pipe closes when the bot stops the pool, and also when the bot is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
