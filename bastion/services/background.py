"""A queue of work that nobody is waiting for. It is done one piece at a time."""

from __future__ import annotations

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any

from bastion.core.refusals import Busy
from data.errors import StorageError

log = logging.getLogger(__name__)

Work = Callable[[], Coroutine[Any, Any, None]]


class BackgroundQueue:
    def __init__(self) -> None:
        self._queue: dict[Hashable, Work] = {}
        self._task: asyncio.Task[None] | None = None
        self._branches: list[BackgroundQueue] = []

    def __len__(self) -> int:
        return len(self._queue)

    def branch(self) -> BackgroundQueue:
        """Make a queue that runs beside this one, and is joined and closed with it."""
        self._branches.append(BackgroundQueue())
        return self._branches[-1]

    def add(self, name: Hashable, work: Work, *, first: bool = False) -> None:
        """Queue the work, unless some of that name is queued already."""
        self._queue = {name: work} | self._queue if first else self._queue | {name: work}
        if self._task is None or self._task.done():
            # It gets a context of its own, since it outlives the click that happened to start it.
            self._task = contextvars.Context().run(asyncio.create_task, self._run())

    async def join(self) -> None:
        """Wait until the queued work is done."""
        for branch in self._branches:
            await branch.join()
        if self._task:
            await self._task

    async def close(self) -> None:
        for branch in self._branches:
            await branch.close()
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        while self._queue:
            name = next(iter(self._queue))
            try:
                await self._queue[name]()
            except (Busy, StorageError) as error:
                log.warning("Put off a search: %s", error)
            except Exception:
                log.exception("A background search failed.")
            del self._queue[name]
