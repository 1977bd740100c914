"""A token bucket on the event loop's clock."""

import asyncio


class TokenBucket:
    """Holds up to `size` tokens, and gains `a_second` of them. Taking more than it has leaves a debt."""

    def __init__(self, a_second: float, size: float) -> None:
        self._a_second, self._size = a_second, max(size, 1)
        self._full_at = float("-inf")

    def take(self) -> None:
        self._full_at = max(self._full_at, asyncio.get_running_loop().time()) + 1 / self._a_second

    def seconds_until(self, tokens: float) -> float:
        """Return how long it will be until the bucket holds so many tokens."""
        until_full = max(self._full_at - asyncio.get_running_loop().time(), 0)
        return max(until_full - (self._size - tokens) / self._a_second, 0)
