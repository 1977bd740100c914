"""Counts every connection from the moment that it opens, since aiohttp sets no limit on them."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable

from aiohttp import web

from activity import limits

_FILES_FOR_THE_BOT = 256

# aiohttp logs each malformed request with its bytes, which would let anyone write in the bot's log.
_silent = logging.Logger("silent", logging.CRITICAL)


class LimitedServer(web.Server):
    def __init__(self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(handler, access_log=None, logger=_silent, lingering_time=0)
        self._capacity = _raise_file_limit(limits.MOST_CONNECTIONS)
        self._transports: dict[web.RequestHandler, asyncio.Transport] = {}
        self._anonymous: dict[web.RequestHandler, asyncio.TimerHandle] = {}  # the oldest first

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._transports[handler] = transport
        self.restart_deadline(handler)
        # The oldest goes, or connections that say nothing could keep every player out.
        if len(self._anonymous) > limits.MOST_ANONYMOUS or len(self._transports) > self._capacity:
            self._drop(next(iter(self._anonymous)))

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.cancel_deadline(handler)
        self._transports.pop(handler, None)

    def restart_deadline(self, handler: web.RequestHandler) -> None:
        """Return an anonymous connection a fresh while to sign in, or to ask for another file."""
        self.cancel_deadline(handler)
        if handler in self._transports:
            later = asyncio.get_running_loop().call_later
            self._anonymous[handler] = later(limits.SECONDS_TO_SIGN_IN, self._drop, handler)

    def cancel_deadline(self, handler: web.RequestHandler) -> None:
        if deadline := self._anonymous.pop(handler, None):
            deadline.cancel()

    def _drop(self, handler: web.RequestHandler) -> None:
        self.cancel_deadline(handler)
        self._transports.pop(handler).abort()


def _raise_file_limit(wanted: int) -> int:
    """Each connection is an open file, and a process often starts with room for only 1,024."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = wanted + _FILES_FOR_THE_BOT
    most = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return most - _FILES_FOR_THE_BOT
