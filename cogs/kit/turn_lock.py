"""A lock for those who wait on the clock."""

import asyncio
from collections import deque

_UNTIL_WOKEN = 10**9


class TurnLock:
    """First come, first served, as `asyncio.Lock` is, but each waiter sleeps.

    SimCord moves its clock only while every task is asleep. In the demo, one that waited on a plain lock
    would stop the clock, and so the lock's holder, for good.
    """

    def __init__(self) -> None:
        self._is_held = False
        self._naps = deque[asyncio.Task[None]]()

    async def __aenter__(self) -> None:
        if self._is_held:
            self._naps.append(nap := asyncio.create_task(asyncio.sleep(_UNTIL_WOKEN)))
            try:
                await asyncio.gather(nap, return_exceptions=True)
            except asyncio.CancelledError:
                if nap in self._naps:
                    self._naps.remove(nap)
                else:  # its turn had just come
                    await self.__aexit__()
                raise
        self._is_held = True

    async def __aexit__(self, *_: object) -> None:
        if self._naps:
            self._naps.popleft().cancel()
        else:
            self._is_held = False
