"""The web server: the page, its files, and one socket for each open table."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from yarl import URL

from activity import limits
from activity.connection_limits import LimitedServer
from activity.files import Files, Packed
from activity.sign_in import Application
from activity.websocket import BrowserSocket
from bastion.words import ENGLISH, language_for, speaking

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
_LOOPBACK = ("127.0.0.1", "localhost")

SocketHandler = Callable[[BrowserSocket], Awaitable[None]]


class Routes:
    def __init__(self, address: str, application: Application | None, serve: SocketHandler) -> None:
        self.server = LimitedServer(self._answer)
        self._serve = serve
        self._files = Files(application.id if application else None)
        origin = URL(address).origin()
        aliases = [origin.with_host(name) for name in _LOOPBACK] if origin.host in _LOOPBACK else [origin]
        self._origins = {*map(str, aliases), *([application.origin] if application else [])}
        # Discord's phone apps frame an Activity from a local file, which no list of ancestors can name.
        # A framed page uses no link and no stored session, so another site gains nothing by framing it.
        policy = _POLICY if application else f"{_POLICY}; frame-ancestors 'none'"
        self._headers = {
            "Content-Security-Policy": policy,
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Server": "Bastion",
        }

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        self.server.restart_deadline(request.protocol)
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
            heartbeat=limits.SECONDS_BETWEEN_PINGS,
            max_msg_size=limits.LONGEST_MESSAGE,
            timeout=1,
        )
        await socket.prepare(request)
        with speaking(_language(request)):
            await self._serve(BrowserSocket(socket, request, self.server))
        return socket


def _language(request: web.BaseRequest) -> str:
    """Return the browser's language, which serves until the player is known."""
    first = request.headers.get("Accept-Language", ENGLISH).partition(",")[0]
    return language_for(first.partition(";")[0].strip())


@asynccontextmanager
async def listening(routes: Routes, host: str, port: int) -> AsyncIterator[None]:
    listener = await asyncio.get_running_loop().create_server(routes.server, host, port, backlog=128)
    try:
        yield
    finally:
        listener.close()
        routes.server.pre_shutdown()
        await routes.server.shutdown(1)
