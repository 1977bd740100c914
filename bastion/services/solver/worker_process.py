"""One worker process, which does one job at a time and can be replaced without disturbing the others."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, NamedTuple


class Job(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


class JobResult(NamedTuple):
    result: Any
    error: Exception | None = None


class WorkerProcess:
    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        with theirs, _ctrl_c_held_back():
            self._process.start()
        # Not every event loop can watch a pipe, and a write to a frozen process can block.
        self._thread = ThreadPoolExecutor(1, "solver")

    async def do(self, job: Job) -> JobResult:
        """Run a job. Raise EOFError or OSError if the process dies."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, job)

    def stop(self) -> None:
        self._process.kill()
        self._thread.submit(self._process.join)
        self._thread.submit(self._pipe.close)
        self._thread.shutdown(wait=False)

    def _exchange(self, job: Job) -> JobResult:
        self._pipe.send(job)
        outcome: JobResult = self._pipe.recv()
        return outcome


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl-C. A worker started meanwhile inherits that, and so is safe while it is importing."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it would let the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, niceness: int) -> None:
    # Ctrl-C reaches the whole process group; the bot decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(job: Job) -> JobResult:
    try:
        return JobResult(job.function(*job.arguments))
    except Exception as error:
        error.add_note(f"In a solver process:\n{traceback.format_exc()}")
        return JobResult(None, error)


def _die_with_the_bot() -> None:
    """Exit when the bot does, even in the middle of a search, and even if it is killed."""
    if bot := multiprocessing.parent_process():
        bot.join()
    os._exit(0)
