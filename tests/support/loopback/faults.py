"""Ways for a request to go wrong."""

import asyncio
import re
import socket
import struct
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler

from tests.support.loopback.payloads import rate_limited, refuse


@dataclass(kw_only=True)
class Fault:
    route: str  # a regular expression, searched for in the like of "POST /api/v10/channels/3000/messages"
    taken: bool = False  # Discord acts on the request first, so only its answer is lost
    times: int = 1
    _struck: asyncio.Event = field(default_factory=asyncio.Event)

    async def struck(self) -> None:
        await asyncio.wait_for(self._struck.wait(), 60)

    def claims(self, request: web.Request) -> bool:
        return self.times > 0 and re.search(self.route, f"{request.method} {request.path}") is not None

    async def strike(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self.times -= 1
        await request.read()
        response = await handler(request) if self.taken else None
        if not self.times:
            self._struck.set()
        return await self._spoil(request) or response or await handler(request)

    async def _spoil(self, request: web.Request) -> web.Response | None:
        """What the bot hears instead, or None to carry on."""
        raise NotImplementedError


@dataclass(kw_only=True)
class Refuse(Fault):
    status: int
    code: int = 0
    retry_after: float = 0.1
    is_global: bool = False

    async def _spoil(self, request: web.Request) -> web.Response:
        if self.status != 429:
            return refuse(self.status, self.code)
        return rate_limited(self.retry_after, is_global=self.is_global)


@dataclass(kw_only=True)
class Reset(Fault):
    async def _spoil(self, request: web.Request) -> web.Response:
        reset(request)
        return web.Response(status=400)


@dataclass(kw_only=True)
class Hang(Fault):
    """No answer until `release`. If the bot gives up or dies first, the request goes no further."""

    _released: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self) -> None:
        self._released.set()

    async def _spoil(self, request: web.Request) -> None:
        await self._released.wait()


def reset(request: web.BaseRequest) -> None:
    """End the connection with TCP's RST, and no goodbye."""
    if transport := request.transport:
        no_lingering = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_lingering)
        transport.abort()
