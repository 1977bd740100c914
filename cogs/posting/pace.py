"""Spacing out requests, to stay well under Discord's 50 a second for the whole bot."""

import asyncio
import time

REQUESTS_A_SECOND = 20.0
_BURST = 20


class Pace:
    def __init__(self, share: float = 1.0) -> None:
        """`share` is this process's part of the bot, when there are several."""
        self._gap = 1 / (REQUESTS_A_SECOND * share)
        self._credit = max(_BURST * share - 1, 0) * self._gap
        self._next = float("-inf")

    async def __call__(self) -> None:
        now = time.monotonic()
        turn = max(self._next, now - self._credit)
        self._next = turn + self._gap
        if turn > now:
            await asyncio.sleep(turn - now)
