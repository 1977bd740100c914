"""The limits that keep browsers, however many, slow or hostile, from holding up the bot."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LONGEST_MESSAGE = 8192  # bytes, which holds the longest list of typed moves
MOST_CONNECTIONS = 4000
MOST_STRANGERS = 500  # connections with nobody signed in
MOST_TABLES_A_PLAYER = 5
SECONDS_TO_SIGN_IN = 15
SECONDS_TO_READ = 10  # for a browser whose buffers are full
SECONDS_BETWEEN_PINGS = 30
SERVED_AT_ONCE = 4
SECONDS_IN_THE_TURNSTILE = 0.25


class Turnstile:
    """Tables are served a few at a time, so that a tap in Discord never queues behind hundreds of them."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(SERVED_AT_ONCE)

    @asynccontextmanager
    async def passing(self) -> AsyncIterator[None]:
        """One that waits for the solver gives its place up."""

        def leave() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._places.release()

        await self._places.acquire()
        timer = asyncio.get_running_loop().call_later(SECONDS_IN_THE_TURNSTILE, leave)
        try:
            yield
        finally:
            leave()


class Allowance:
    """So many at once, and so many a second after that."""

    __slots__ = ("_a_second", "_at_once", "_checked", "_left")

    def __init__(self, at_once: int, a_second: int) -> None:
        self._at_once, self._a_second = at_once, a_second
        self._left, self._checked = float(at_once), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._at_once, self._left + (now - self._checked) * self._a_second)
        self._checked = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


def messages_of_a_table() -> Allowance:
    return Allowance(at_once=100, a_second=30)  # a key held down repeats no faster


def sign_ins() -> Allowance:
    return Allowance(at_once=300, a_second=150)


def sign_ins_through_discord() -> Allowance:
    """Each asks Discord with the bot's token, which may make 50 requests a second in all."""
    return Allowance(at_once=20, a_second=5)
