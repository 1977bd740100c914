"""The web server: the page, its files, and one socket for each open table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from activity import bounds
from activity.crowd import Crowd
from activity.files import Files, Packed
from activity.sign_in import Application
from activity.wire import Wire
from bastion.words import ENGLISH, language_for, speaking

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
_DISCORD = "'self' https://discord.com https://*.discord.com https://discordapp.com https://*.discordapp.com"
_LOOPBACK = ("127.0.0.1", "localhost")

Host = Callable[[Wire], Awaitable[None]]


class Routes:
    def __init__(self, address: str, application: Application | None, host: Host) -> None:
        self.crowd = Crowd(self._answer)
        self._host = host
        self._files = Files(application.id if application else None)
        origin = URL(address).origin()
        aliases = [origin.with_host(name) for name in _LOOPBACK] if origin.host in _LOOPBACK else [origin]
        self._origins = {*map(str, aliases), *([application.origin] if application else [])}
        framers = _DISCORD if application else "'none'"
        self._headers = {
            "Content-Security-Policy": f"{_POLICY}; frame-ancestors {framers}",
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Server": "Bastion",
        }

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        self.crowd.wait_for(request.protocol)
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405, headers=self._headers | {"Allow": "GET, HEAD"})
        if request.path == "/socket":
            return await self._open_socket(request)
        if request.path == "/":
            return self._file(request, self._files.pages[_language(request)], "no-store")
        if packed := self._files.by_path.get(request.path):
            return self._file(request, packed, "public, max-age=31536000, immutable")
        return web.Response(status=404, headers=self._headers)

    def _file(self, request: web.BaseRequest, packed: Packed, caching: str) -> web.Response:
        headers = self._headers | {"Content-Type": packed.content_type, "Cache-Control": caching}
        headers["Vary"] = "Accept-Encoding"
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=packed.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=packed.plain, headers=headers)

    async def _open_socket(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.headers.get("Origin") not in self._origins:
            return web.Response(status=403, headers=self._headers)
        socket = web.WebSocketResponse(
            autoping=False,  # so that pings count toward the rate too
            compress=False,  # it would cost each table more memory than all the rest
            heartbeat=bounds.SECONDS_BETWEEN_PINGS,
            max_msg_size=bounds.LONGEST_MESSAGE,
            timeout=1,
        )
        await socket.prepare(request)
        with speaking(_language(request)):
            await self._host(Wire(socket, request, self.crowd))
        return socket


def _language(request: web.BaseRequest) -> str:
    """The browser's, until the player is known."""
    first = request.headers.get("Accept-Language", ENGLISH).partition(",")[0]
    return language_for(first.partition(";")[0].strip())


@asynccontextmanager
async def listening(routes: Routes, host: str, port: int) -> AsyncIterator[None]:
    listener = await asyncio.get_running_loop().create_server(routes.crowd, host, port, backlog=128)
    try:
        yield
    finally:
        listener.close()
        routes.crowd.pre_shutdown()
        await routes.crowd.shutdown(1)
