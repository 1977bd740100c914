"""The limits that keep browsers, however many, slow or hostile, from holding up the bot."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LONGEST_MESSAGE = 8192  # bytes, which holds the longest list of typed moves
MOST_CONNECTIONS = 4000
MOST_ANONYMOUS = 500  # connections with nobody signed in
MOST_TABLES_A_PLAYER = 5
SECONDS_TO_SIGN_IN = 15
SECONDS_TO_READ = 10  # for a browser whose buffers are full
SECONDS_BETWEEN_PINGS = 30
SERVED_AT_ONCE = 4
SECONDS_IN_A_SLOT = 0.25


class ConcurrencyLimit:
    """Tables are served a few at a time, so that a tap in Discord never queues behind hundreds of them."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(SERVED_AT_ONCE)

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Hold a slot. A command that waits for the solver gives it up."""

        def release() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._slots.release()

        await self._slots.acquire()
        timer = asyncio.get_running_loop().call_later(SECONDS_IN_A_SLOT, release)
        try:
            yield
        finally:
            release()


class TokenBucket:
    """This allows a burst at once, and a steady rate after that."""

    __slots__ = ("_a_second", "_at_once", "_checked", "_left")

    def __init__(self, at_once: int, a_second: int) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._left, self._checked = float(at_once), time.monotonic()

    @property
    def is_full(self) -> bool:
        return self._refill() >= self._at_once

    def take(self) -> bool:
        if self._refill() < 1:
            return False
        self._left -= 1
        return True

    def _refill(self) -> float:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._checked) * self._a_second)
        self._checked = now
        return self._left


def messages_of_a_player() -> TokenBucket:
    return TokenBucket(at_once=100, a_second=30)  # a key held down repeats no faster


def sign_ins() -> TokenBucket:
    return TokenBucket(at_once=300, a_second=150)


def sign_ins_through_discord() -> TokenBucket:
    """Limit sign-ins, since each uses the bot's token, which may make 50 requests a second in all."""
    return TokenBucket(at_once=20, a_second=5)
