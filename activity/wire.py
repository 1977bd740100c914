"""One browser's socket."""

import asyncio
from collections.abc import Mapping

from aiohttp import WSMsgType, web
from pydantic_core import to_json

from activity import bounds
from activity.crowd import Crowd


class Wire:
    __slots__ = ("_crowd", "_request", "_socket")

    def __init__(self, socket: web.WebSocketResponse, request: web.BaseRequest, crowd: Crowd) -> None:
        self._socket, self._request, self._crowd = socket, request, crowd

    def admit(self) -> None:
        """Lift the deadline that every stranger has."""
        self._crowd.know(self._request.protocol)

    async def read(self) -> str | None:
        """None once the browser has gone, or has sent something other than text."""
        message = await self._socket.receive()
        return message.data if message.type is WSMsgType.TEXT else None

    async def send(self, update: Mapping[str, object]) -> None:
        """A browser that does not read is cut off. The next `read` tells of it."""
        try:
            async with asyncio.timeout(bounds.SECONDS_TO_READ):
                await self._socket.send_frame(to_json(update), WSMsgType.TEXT)
        except (ConnectionError, TimeoutError):
            if transport := self._request.transport:
                transport.abort()

    async def close(self, code: int = 1000, reason: str = "") -> None:
        self._crowd.wait_for(self._request.protocol)
        await self._socket.close(code=code, message=reason.encode(), drain=False)

    async def end(self, reason: str) -> None:
        """The page shows the reason, and does not come back."""
        await self.send({"end": reason})
        await self.close()
