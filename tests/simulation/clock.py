"""An event loop whose clock jumps to the next timer whenever nothing else is left to do."""

import asyncio
import selectors
from collections.abc import Coroutine
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import wraps
from typing import Any, TypeVar
from unittest.mock import patch

import aiosqlite

Result = TypeVar("Result")

START = datetime(2026, 1, 1, 23, 50, tzinfo=UTC)


def now() -> datetime:
    return START + timedelta(seconds=seconds())


def seconds() -> float:
    return asyncio.get_running_loop().time()


class _Selector(selectors.DefaultSelector):
    seconds = 0.0
    busy = 0  # calls to a database or a thread, which take no simulated time

    def select(self, timeout=None):
        if self.busy or timeout is None:
            return super().select(0 if timeout == 0 else 0.05)
        if not (events := super().select(0)):
            self.seconds += timeout
        return events


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.selector = _Selector()
        super().__init__(self.selector)

    def time(self):
        return self.selector.seconds

    def run_in_executor(self, executor, function, *arguments):
        def is_done(_):
            self.selector.busy -= 1

        self.selector.busy += 1
        future = super().run_in_executor(executor, function, *arguments)
        future.add_done_callback(is_done)
        return future


def _counted(call):
    @wraps(call)
    async def counted(*arguments, **options):
        selector = asyncio.get_running_loop().selector
        selector.busy += 1
        try:
            return await call(*arguments, **options)
        finally:
            selector.busy -= 1

    return counted


@contextmanager
def _stopping_the_clock_for_databases(is_postgres):
    calls = {aiosqlite.Connection: ("_connect", "_execute", "close")}
    if is_postgres:
        from data.postgres import pools

        calls[pools._ConnectionSession] = ("__aenter__", "__aexit__", "_call")
        calls[pools.PostgresDatabase] = ("close",)
    with ExitStack() as patches:
        for owner, names in calls.items():
            for name in names:
                patches.enter_context(patch.object(owner, name, _counted(getattr(owner, name))))
        yield


def run(main: Coroutine[Any, Any, Result], *, is_postgres: bool = False) -> Result:
    with (
        _stopping_the_clock_for_databases(is_postgres),
        asyncio.Runner(loop_factory=SimulatedLoop) as runner,
        patch("time.monotonic", runner.get_loop().time),
    ):
        return runner.run(main)
