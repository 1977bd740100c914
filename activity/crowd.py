"""Counts every connection from the moment that it opens, since aiohttp sets no limit on them."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable

from aiohttp import web

from activity import bounds

_FILES_FOR_THE_BOT = 256

# aiohttp logs each malformed request with its bytes, which would let anyone write in the bot's log.
_unheard = logging.Logger("unheard", logging.CRITICAL)


class Crowd(web.Server):
    def __init__(self, handler: Callable[[web.BaseRequest], Awaitable[web.StreamResponse]]) -> None:
        super().__init__(handler, access_log=None, logger=_unheard, lingering_time=0)
        self._room = _make_room(bounds.MOST_CONNECTIONS)
        self._transports: dict[web.RequestHandler, asyncio.Transport] = {}
        self._strangers: dict[web.RequestHandler, asyncio.TimerHandle] = {}  # the oldest first

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._transports[handler] = transport
        self.wait_for(handler)
        # The oldest goes, or connections that say nothing could keep every player out.
        if len(self._strangers) > bounds.MOST_STRANGERS or len(self._transports) > self._room:
            self._turn_away(next(iter(self._strangers)))

    def connection_lost(self, handler: web.RequestHandler, exc: BaseException | None = None) -> None:
        super().connection_lost(handler, exc)
        self.know(handler)
        self._transports.pop(handler, None)

    def wait_for(self, handler: web.RequestHandler) -> None:
        """Give a stranger a fresh while to sign in, or to ask for another file."""
        self.know(handler)
        if handler in self._transports:
            later = asyncio.get_running_loop().call_later
            self._strangers[handler] = later(bounds.SECONDS_TO_SIGN_IN, self._turn_away, handler)

    def know(self, handler: web.RequestHandler) -> None:
        if deadline := self._strangers.pop(handler, None):
            deadline.cancel()

    def _turn_away(self, handler: web.RequestHandler) -> None:
        self.know(handler)
        self._transports.pop(handler).abort()


def _make_room(wanted: int) -> int:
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
