"""One browser's socket."""

import asyncio
from collections.abc import Mapping

from aiohttp import WSCloseCode, WSMsgType, web
from pydantic_core import to_json

from activity import limits
from activity.connection_limits import LimitedServer
from bastion.words import _


class BrowserSocket:
    __slots__ = ("_rate", "_request", "_server", "_socket")

    def __init__(
        self, socket: web.WebSocketResponse, request: web.BaseRequest, server: LimitedServer
    ) -> None:
        self._socket, self._request, self._server = socket, request, server
        self._rate = limits.messages_of_a_player()  # its own, until the player is known

    def mark_signed_in(self, rate: limits.TokenBucket) -> None:
        """Lift the deadline for signing in, and count messages against the player's own rate."""
        self._rate = rate
        self._server.cancel_deadline(self._request.protocol)

    async def read(self) -> str | None:
        """Return the next message. It is None once the browser has gone, or sent too much or not text."""
        while True:
            message = await self._socket.receive()
            if not self._rate.take():
                await self.send({"answer": True, "refused": _("That was too fast. Try it again.")})
                await self.close(WSCloseCode.POLICY_VIOLATION)
                return None
            if message.type is WSMsgType.PING:
                await self._write(message.data, WSMsgType.PONG)
            elif message.type is not WSMsgType.PONG:
                return message.data if message.type is WSMsgType.TEXT else None

    async def send(self, update: Mapping[str, object]) -> None:
        await self._write(to_json(update), WSMsgType.TEXT)

    async def _write(self, data: bytes, kind: WSMsgType) -> None:
        """A browser that does not read is cut off. The next `read` tells of it."""
        try:
            async with asyncio.timeout(limits.SECONDS_TO_READ):
                await self._socket.send_frame(data, kind)
        except (ConnectionError, TimeoutError):
            if transport := self._request.transport:
                transport.abort()

    async def close(self, code: WSCloseCode = WSCloseCode.OK) -> None:
        self._server.restart_deadline(self._request.protocol)
        await self._socket.close(code=code, drain=False)

    async def end(self, reason: str) -> None:
        """The page shows the reason, and does not come back."""
        await self.send({"end": reason})
        await self.close()
