"""A network between a browser and the table, on loopback: it can be slow, lose answers, or go down."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Relay:
    def __init__(self, to_port: int) -> None:
        self.port, self._to_port = free_port(), to_port
        self.address = f"http://127.0.0.1:{self.port}"
        self.delay = 0.0  # seconds, there and back
        self.bytes_down = 0
        self.is_down = self.loses_requests = self.loses_answers = False
        self.answers_pass = asyncio.Event()
        self.answers_pass.set()
        self._writers: set[asyncio.StreamWriter] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Relay"]:
        listener = await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        try:
            yield self
        finally:
            listener.close()
            self.cut()

    def cut(self) -> None:
        self.is_down = True
        for writer in self._writers:
            writer.transport.abort()

    def mend(self) -> None:
        self.is_down = self.loses_requests = self.loses_answers = False

    async def _connect(self, from_page: asyncio.StreamReader, to_page: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            if not self.is_down:
                from_bot, to_bot = await asyncio.open_connection("127.0.0.1", self._to_port)
                self._writers |= {to_page, to_bot}
                await asyncio.gather(
                    self._carry(from_page, to_bot, False), self._carry(from_bot, to_page, True)
                )
        to_page.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_down: bool) -> None:
        with suppress(OSError):
            while data := await reader.read(1 << 20):
                await asyncio.sleep(self.delay / 2)
                if is_down:
                    await self.answers_pass.wait()
                    self.bytes_down += len(data)
                if not (self.loses_answers if is_down else self.loses_requests):
                    writer.write(data)
        writer.close()
