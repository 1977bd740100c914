"""The one way out to Discord, for every request that is not a direct answer to a player.

It owns the pace, the budget for invalid requests, and the meaning of each error.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, TypeVar

import aiohttp
import discord

from cogs.kit.replies import CONNECTION_ERRORS
from cogs.kit.token_bucket import TokenBucket

Answer = TypeVar("Answer")

REQUESTS_A_SECOND, BURST = 28, 20  # Discord allows the whole bot 50 in any second
# Discord bans an address at 10,000 answers of 401, 403 or 429 in ten minutes. This allows 900.
INVALID_A_SECOND, INVALID_BURST = 1, 300
SECONDS_A_REQUEST, LONGEST_GLOBAL_HOLD = 30, 60
ARCHIVED_THREAD, LOCKED_THREAD = 50083, 160005
_OPENING_DMS_TOO_FAST = 40003
_SECONDS_IF_UNSAID = 60

_is_ours = ContextVar("is_ours", default=False)


class NotSent(Exception):
    """A request failed. `status` and `code` are Discord's, or 0 if it did not answer."""

    def __init__(self, why: str, status: int = 0, code: int = 0, *, seconds: float | None = None) -> None:
        super().__init__(why)
        self.status, self.code = status, code
        self.seconds = seconds  # to wait before another try, if that is known


class TryLater(NotSent):
    """The trouble should pass by itself."""


class Unanswered(TryLater):
    """Discord may have acted on the request, or may yet."""


class NoAccess(NotSent):
    """Discord will refuse the request until someone changes something."""

    @property
    def needs_an_admin(self) -> bool:
        return self.status == 403 or self.code in (ARCHIVED_THREAD, LOCKED_THREAD)


class Gone(NotSent):
    """What the request is about no longer exists."""


class Outgoing:
    def __init__(self, trace: aiohttp.TraceConfig, share: float = 1.0, burst: float = BURST) -> None:
        """Follow the client's requests through its `trace`, and use `share` of the whole bot's pace."""
        self.rate_limits = Counter({"global": 0, "route": 0})
        self._turns, self._queue = TokenBucket(REQUESTS_A_SECOND * share, burst * share), asyncio.Lock()
        self._invalid = TokenBucket(INVALID_A_SECOND, INVALID_BURST)
        self._held_until: dict[str | None, float] = {}  # by lane, or under None for every request
        trace.on_request_end.append(self._on_response)

    def seconds_until_open(self) -> float:
        """Return how long a global rate limit, or a spent budget, holds every request back."""
        return max(self._seconds_held(None), self._invalid.seconds_until(1))

    def seconds_until_spare(self) -> float:
        """Return how long work that can wait must do so, to leave half of the budget to the rest."""
        return self._invalid.seconds_until(INVALID_BURST / 2)

    async def request(self, call: Callable[[], Awaitable[Answer]], lane: str | None = None) -> Answer:
        """Make one attempt at one request, or raise a `NotSent`. A `lane` shares one rate limit."""
        async with self._queue:  # one at a time, since turns booked ahead would all fall due after a stall
            if wait := self._turns.seconds_until(1):
                await asyncio.sleep(wait)
            if wait := max(self.seconds_until_open(), self._seconds_held(lane)):
                raise TryLater("held back by a rate limit", 429, seconds=wait)
            self._turns.take()
        try:
            return await _attempt(call)
        except TryLater as error:
            if lane and error.seconds:
                self._hold(lane, error.seconds)
            raise

    async def _on_response(self, _: object, __: object, ended: aiohttp.TraceRequestEndParams) -> None:
        """Count any request's answer, and keep discord.py from retrying one of ours.

        It would send the old body again. And if it is cancelled while it waits out a global rate limit, it
        holds back every later request for good.
        """
        response = ended.response
        if response.status in (401, 403, 429):
            self._invalid.take()
        if response.status == 429:
            limit = await _rate_limit_in(response)
            self.rate_limits["global" if limit["global"] else "route"] += 1
            if limit["global"]:
                self._hold(None, limit["retry_after"])
            if _is_ours.get():
                raise TryLater("429 rate limited", 429, limit.get("code", 0), seconds=limit["retry_after"])
        elif response.status >= 500 and _is_ours.get():
            response.release()
            raise Unanswered(f"{response.status} {response.reason}", response.status)

    def _hold(self, lane: str | None, seconds: float) -> None:
        self._held_until[lane] = asyncio.get_running_loop().time() + max(seconds, self._seconds_held(lane))

    def _seconds_held(self, lane: str | None) -> float:
        until = self._held_until.get(lane)
        return 0 if until is None else max(until - asyncio.get_running_loop().time(), 0)


async def _attempt(call: Callable[[], Awaitable[Answer]]) -> Answer:
    outside = _is_ours.set(True)
    try:
        async with asyncio.timeout(SECONDS_A_REQUEST):
            return await call()
    except discord.HTTPException as error:
        raise _meaning_of(error) from error
    except (TimeoutError, *CONNECTION_ERRORS) as error:
        raise Unanswered(f"no answer ({type(error).__name__})") from error
    finally:
        _is_ours.reset(outside)


def _meaning_of(error: discord.HTTPException) -> NotSent:
    answer = str(error), error.status, error.code
    if error.status >= 500:
        return Unanswered(*answer)
    if error.code == _OPENING_DMS_TOO_FAST:
        return TryLater(*answer, seconds=_SECONDS_IF_UNSAID)
    return {404: Gone, 429: TryLater}.get(error.status, NoAccess)(*answer)


async def _rate_limit_in(response: aiohttp.ClientResponse) -> dict[str, Any]:
    body = await response.read()
    if "Via" in response.headers and body.startswith(b"{"):
        said: dict[str, Any] = await response.json(content_type=None)
        limit = {"global": False, "retry_after": _SECONDS_IF_UNSAID} | said
        if limit["global"]:  # it stops everything, so ask again soon whether it still stands
            limit["retry_after"] = min(limit["retry_after"], LONGEST_GLOBAL_HOLD)
        return limit
    # The whole address is banned, and Discord never saw the request.
    seconds = response.headers.get("Retry-After", "")
    return {"global": True, "retry_after": int(seconds) if seconds.isdecimal() else _SECONDS_IF_UNSAID}
