"""Spacing out requests, to stay under Discord's 50 a second for the whole bot."""

import time
from asyncio import Lock, sleep, timeout
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

JOBS_A_SECOND = 25
REQUESTS_A_SECOND = 28
# discord.py's own retries must end while the nonce still covers them.
SECONDS_A_REQUEST = 60
_BURST = 20


class Pace:
    def __init__(self, share: float = 1.0) -> None:
        """`share` is this process's part of the bot, when there are several."""
        self._jobs = _Turns(JOBS_A_SECOND * share, _BURST * share)
        self._requests = _Turns(REQUESTS_A_SECOND * share, _BURST * share)

    async def admit(self) -> None:
        """Wait to begin a server's job. Those already begun go first, so none runs out of time queueing."""
        async with self._jobs.queue:
            await self._jobs.take()
            async with self._requests.queue:
                pass

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Put this round the request alone: jobs held up by anything else would all go at once."""
        async with self._requests.queue:
            await self._requests.take()
        async with timeout(SECONDS_A_REQUEST):
            yield


class _Turns:
    """Taken one at a time, since turns booked ahead would all fall due together after a stall."""

    def __init__(self, a_second: float, burst: float) -> None:
        self.queue = Lock()
        self._gap = 1 / a_second
        self._credit = max(burst - 1, 0) * self._gap
        self._next = float("-inf")

    async def take(self) -> None:
        if (wait := self._next - time.monotonic()) > 0:
            await sleep(wait)
        self._next = max(self._next, time.monotonic() - self._credit) + self._gap
