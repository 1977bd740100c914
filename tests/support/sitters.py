"""A player at the table with no browser, who sends what the page would."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import aiohttp

Json = dict[str, Any]


class Gone(ConnectionError):
    pass


class Sitter:
    _socket: aiohttp.ClientWebSocketResponse

    def __init__(self, http: aiohttp.ClientSession, address: str) -> None:
        self._http, self._address = http, address
        self.session = ""
        self.scene: Json = {}
        self.seats: list[Json] = []
        self.updates: list[Json] | None = None  # kept if it is given a list

    async def open_socket(self) -> None:
        self._socket = await self._http.ws_connect(f"{self._address}/socket", origin=self._address)

    async def connect(self, **hello: str) -> Json:
        """With no hello, it comes back to its session."""
        await self.open_socket()
        await self._socket.send_json(hello or {"session": self.session})
        welcome = await self.on_event()
        self.session = welcome.get("session", self.session)
        return welcome

    async def keep_trying(self, **hello: str) -> None:
        """As the page does when the table is too busy to seat it."""
        for _ in range(100):
            with suppress(ConnectionError, aiohttp.ClientError):
                await self.connect(**hello)
                return
            await asyncio.sleep(0.2 + random.random())
        raise Gone

    async def on_event(self) -> Json:
        message = await asyncio.wait_for(self._socket.receive(), 60)
        if message.type is not aiohttp.WSMsgType.TEXT:
            raise Gone(self._socket.close_code)
        update: Json = message.json()
        self.scene = update.get("scene", self.scene)
        self.seats = update.get("seats", self.seats)
        if self.updates is not None:
            self.updates.append(update)
        return update

    async def until(self, is_so: Callable[[], object]) -> None:
        while not is_so():
            await self.on_event()

    async def hold(self, card: object) -> None:
        await self._socket.send_json({"holding": str(card)})

    async def send(self, text: str) -> Json:
        await self._socket.send_str(text)
        return await self._answer()

    async def request(self, action: Json, **rest: object) -> Json:
        await self._socket.send_json({"action": action, "board": self.scene["board"], **rest})
        return await self._answer()

    async def do(self, do: str, **values: object) -> Json:
        return await self.request({"do": do, **values})

    async def move(self, card: object, to: object) -> Json:
        return await self.do("move", card=str(card), to=str(to))

    async def leave(self) -> None:
        await self._socket.close()

    async def _answer(self) -> Json:
        while not (update := await self.on_event()).keys() & {"answer", "end"}:
            pass
        return update
