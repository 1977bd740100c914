"""Discord's objects, with only the fields that discord.py needs."""

import itertools
import json
import math
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from aiohttp import web

Json = dict[str, Any]

API = "/api/v10"
APPLICATION = "1000"
EVERY_PERMISSION = str((1 << 51) - 1)
_STAMP = "2026-01-01T00:00:00+00:00"
_DISCORD_EPOCH_MS = 1_420_070_400_000
_EDITABLE = ("content", "embeds", "components", "flags")


class Clock:
    """Runs at the real speed from wherever it is set, and mints ids that carry its time."""

    def __init__(self) -> None:
        self.offset = 0.0
        self._count = itertools.count(1)

    def now(self) -> datetime:
        return datetime.fromtimestamp(time.time() + self.offset, UTC)

    def set(self, now: datetime) -> None:
        self.offset = now.timestamp() - time.time()

    def skip(self, duration: timedelta) -> None:
        self.offset += duration.total_seconds()

    def snowflake(self) -> str:
        milliseconds = int((time.time() + self.offset) * 1000) - _DISCORD_EPOCH_MS
        return str(milliseconds << 22 | next(self._count) % (1 << 22))


class Server(NamedTuple):
    """A server with one text channel. Its shard is its number modulo the count of shards."""

    number: int

    @staticmethod
    def of_channel(channel_id: str) -> "Server":
        return Server(int(channel_id) >> 22)

    @property
    def id(self) -> int:
        return self.number << 22 | 2000

    @property
    def channel_id(self) -> int:
        return self.number << 22 | 3000

    def channel(self) -> Json:
        return {
            "id": str(self.channel_id), "guild_id": str(self.id), "type": 0, "name": "solitaire",
            "position": 0, "permission_overwrites": [], "permissions": EVERY_PERMISSION,
        }  # fmt: skip

    def thread(self, thread_id: str, name: str) -> Json:
        return {
            "id": thread_id, "guild_id": str(self.id), "parent_id": str(self.channel_id), "type": 11,
            "name": name, "owner_id": APPLICATION, "message_count": 0, "member_count": 1,
            "thread_metadata": {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _STAMP},
        }  # fmt: skip

    def guild(self, permissions: int | str = EVERY_PERMISSION) -> Json:
        return {
            "id": str(self.id), "name": "server", "owner_id": "1", "unavailable": False, "member_count": 1,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(permissions)}],
            "system_channel_id": str(self.channel_id),
            "channels": [self.channel()], "members": [member(APPLICATION)],
        }  # fmt: skip


def user(user_id: int | str) -> Json:
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id: int | str) -> Json:
    return {
        "user": user(user_id), "roles": [], "joined_at": _STAMP, "flags": 0, "permissions": EVERY_PERMISSION,
    }  # fmt: skip


def blank_message(message_id: str, server: Server) -> Json:
    return {
        "id": message_id, "channel_id": str(server.channel_id), "author": user(APPLICATION), "type": 0,
        "content": "", "timestamp": _STAMP, "edited_timestamp": None, "tts": False, "pinned": False,
        "flags": 0, "mention_everyone": False, "mentions": [], "mention_roles": [],
        "attachments": [], "embeds": [], "components": [],
    }  # fmt: skip


def edited(message: Json, changes: Json) -> Json:
    return message | {key: changes[key] for key in _EDITABLE if changes.get(key) is not None}


def controls(message: Json) -> Iterator[Json]:
    return (control for row in message["components"] for control in row["components"])


def respond(data: object, status: int = 200) -> web.Response:
    # discord.py compares Content-Type exactly, so aiohttp's "; charset=utf-8" must stay off.
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


def refuse(status: int, code: int) -> web.Response:
    return respond({"code": code, "message": f"error {code}"}, status)


def rate_limited(retry_after: float, *, is_global: bool) -> web.Response:
    response = respond({"message": "", "retry_after": retry_after, "global": is_global}, 429)
    response.headers["Via"] = "1.1 loopback"  # without it, discord.py takes a 429 for a ban
    response.headers["Retry-After"] = str(math.ceil(retry_after))
    if is_global:
        response.headers["X-RateLimit-Global"] = "true"
    return response


async def read_body(request: web.Request) -> tuple[Json, dict[str, bytes]]:
    """The JSON and the files. aiohttp's multipart reader would cost more than the bot under test."""
    body = await request.read()
    if not request.content_type.startswith("multipart/"):
        return json.loads(body or "{}"), {}
    payload, files = {}, {}
    for part in body.split(body[: body.index(b"\r\n")])[1:-1]:
        headers, _, content = part[:-2].partition(b"\r\n\r\n")
        if name := headers.partition(b'filename="')[2].partition(b'"')[0]:
            files[name.decode()] = content
        else:
            payload = json.loads(content)
    return payload, files
