"""The gateway: a session for each shard, which can be dropped and resumed."""

import json
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum

from aiohttp import WSMsgType, web

from tests.support.loopback.faults import reset
from tests.support.loopback.payloads import APPLICATION, Json, Server, user

_EVENTS_KEPT = 1000


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class ShardSession:
    def __init__(self, session_id: str, request: web.Request, socket: web.WebSocketResponse) -> None:
        self.id, self.request, self.socket = session_id, request, socket
        self.can_resume = True
        self._sequence = 0
        self._sent: deque[tuple[int, str]] = deque(maxlen=_EVENTS_KEPT)

    async def dispatch(self, name: str, data: Json) -> None:
        self._sequence += 1
        # Text frames skip discord.py's decompressor, whichever one it asked for.
        frame = json.dumps({"op": Op.DISPATCH, "t": name, "s": self._sequence, "d": data})
        self._sent.append((self._sequence, frame))
        with suppress(ConnectionError):  # a resume will replay it
            await self.socket.send_str(frame)

    async def resume(self, request: web.Request, socket: web.WebSocketResponse, last_seen: int) -> None:
        self.request, self.socket = request, socket
        for frame in [frame for sequence, frame in self._sent if sequence > last_seen]:
            await socket.send_str(frame)
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, servers: Sequence[Server], shards: int) -> None:
        self.shards, self._servers = shards, servers
        self.identifies = [0] * shards
        self.resumes = 0
        self._sessions: dict[int, ShardSession] = {}

    async def dispatch(self, server: Server, name: str, data: Json) -> None:
        await self._sessions[server.number % self.shards].dispatch(name, data)

    def drop(self, shard: int = 0, *, can_resume: bool = True) -> None:
        self._sessions[shard].can_resume = can_resume
        reset(self._sessions[shard].request)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            match frame.json() if frame.type is WSMsgType.TEXT else None:
                case {"op": Op.HEARTBEAT}:
                    await socket.send_json({"op": Op.HEARTBEAT_ACK})
                case {"op": Op.IDENTIFY, "d": {"shard": [shard, _]}}:
                    await self._identify(request, socket, shard)
                case {"op": Op.RESUME, "d": {"session_id": session_id, "seq": last_seen}}:
                    await self._resume(request, socket, session_id, last_seen)
        return socket

    async def _identify(self, request: web.Request, socket: web.WebSocketResponse, shard: int) -> None:
        session = self._sessions[shard] = ShardSession(f"{shard}.{self.identifies[shard]}", request, socket)
        servers = self._servers[shard :: self.shards]
        await session.dispatch("READY", {
            "user": user(APPLICATION), "application": {"id": APPLICATION, "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": session.id, "resume_gateway_url": gateway_url(request),
            "shard": [shard, self.shards],
        })  # fmt: skip
        for server in servers:
            await session.dispatch("GUILD_CREATE", server.guild())
        self.identifies[shard] += 1

    async def _resume(
        self, request: web.Request, socket: web.WebSocketResponse, session_id: str, last_seen: int
    ) -> None:
        for session in self._sessions.values():
            if session.id == session_id and session.can_resume:
                self.resumes += 1
                await session.resume(request, socket, last_seen)
                return
        await socket.send_json({"op": Op.INVALID_SESSION, "d": False})


def gateway_url(request: web.Request) -> str:
    return f"ws://{request.host}/gateway"
