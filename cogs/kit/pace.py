"""Spacing out requests, to stay under Discord's 50 a second for the whole bot."""

import time
from asyncio import Lock, sleep, timeout
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

import aiohttp

JOBS_A_SECOND = 25
REQUESTS_A_SECOND = 28
# discord.py's own retries must end while the nonce still covers them.
SECONDS_A_REQUEST = 60
BURST = 20
_SECONDS_A_TURN_LASTS = 0.1


class Pace:
    def __init__(self, share: float = 1.0, burst: float = BURST) -> None:
        """Use `share` of the bot's limit: less than all of it, when there are several processes."""
        self._jobs = _Turns(JOBS_A_SECOND * share, burst * share)
        self._requests = _Turns(REQUESTS_A_SECOND * share, burst * share)

    async def admit(self) -> None:
        """Wait to begin a server's job. Those already begun go first, so none runs out of time queueing."""
        async with self._jobs.queue:
            await self._jobs.take()
            async with self._requests.queue:
                pass

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Wait for a turn. Wrap only the request, or jobs held up by anything else would all go at once."""
        async with self._requests.queue:
            await self._requests.take()
        outside = _paced.set(_Paced(self._requests, time.monotonic() + _SECONDS_A_TURN_LASTS))
        try:
            async with timeout(SECONDS_A_REQUEST):
                yield
        finally:
            _paced.reset(outside)


def pacing_retries() -> aiohttp.TraceConfig:
    """Make a trace that also paces discord.py's own retries, which would all follow a 429 at once."""
    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(_before_sending)
    trace.on_request_end.append(_on_answer)
    return trace


async def _before_sending(*_: object) -> None:
    if paced := _paced.get():
        if time.monotonic() > paced.turn_ends:
            async with paced.turns.queue:
                await paced.turns.take()
        paced.turn_ends = float("-inf")


async def _on_answer(_: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
    answer = ended.response
    if answer.status == 429 and (paced := _paced.get()):
        with suppress(KeyError, ValueError):
            if "Via" not in answer.headers:  # the whole address is banned, and Discord never saw the request
                paced.turns.hold(float(answer.headers["Retry-After"]))
            elif (limit := await answer.json(content_type=None))["global"]:
                # No longer than a request waits: the next one finds out whether the limit still stands.
                paced.turns.hold(min(limit["retry_after"], SECONDS_A_REQUEST))


class _Turns:
    """Turns are taken one at a time, since turns booked ahead would all fall due together after a stall."""

    def __init__(self, a_second: float, burst: float) -> None:
        self.queue = Lock()
        self._gap = 1 / a_second
        self._credit = max(burst - 1, 0) * self._gap
        self._next = float("-inf")

    async def take(self) -> None:
        waited_for = None
        while waited_for != self._next and (wait := self._next - time.monotonic()) > 0:
            waited_for = self._next  # a hold may put it off meanwhile
            await sleep(wait)
        self._next = max(self._next, time.monotonic() - self._credit) + self._gap

    def hold(self, seconds: float) -> None:
        self._next = max(self._next, time.monotonic() + seconds)


@dataclass
class _Paced:
    """A request's turn is good for one attempt, made at once."""

    turns: _Turns
    turn_ends: float


_paced: ContextVar[_Paced | None] = ContextVar("paced", default=None)
