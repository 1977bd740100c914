"""The routes under /channels: messages and threads, with the permissions that each needs."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from datetime import datetime, timedelta

from aiohttp import web
from discord import Permissions

from tests.support.loopback import payloads
from tests.support.loopback.payloads import Clock, Json, Server, edited, read_body, refuse, respond

NONCE_LIFE = timedelta(minutes=2)
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _NO_ACCESS, _NO_PERMISSION = 10003, 10008, 50001, 50013
_INVALID_BODY, _THREAD_EXISTS = 50035, 160004


class Channels:
    def __init__(self, clock: Clock) -> None:
        self.posts: defaultdict[Server, list[Json]] = defaultdict(list)
        self.threads: dict[str, Json] = {}
        self.thread_posts: defaultdict[str, list[Json]] = defaultdict(list)  # by the thread's id
        self.posts_asked_for = 0
        self.permissions = Permissions(int(payloads.EVERY_PERMISSION))  # the bot's, in every channel
        self.permissions.administrator = False
        self.is_invalid: Callable[[Json], bool] = lambda _: False  # given each new message
        self.limit: tuple[int, float] | None = None  # new messages in a channel, in so many seconds
        self.times_limited = 0
        self._clock = clock
        self._nonces: dict[str, tuple[datetime, Json]] = {}
        self._sent_at: defaultdict[str, deque[float]] = defaultdict(deque)

    async def serve(self, request: web.Request, channel_id: str, path: list[str]) -> web.Response | None:
        """Return None for a route that is not here."""
        thread = self.threads.get(channel_id)
        server = Server.of_channel(thread["parent_id"] if thread else channel_id)
        if not thread and channel_id != str(server.channel_id):
            return refuse(404, _UNKNOWN_CHANNEL)
        if not self.permissions.view_channel:
            return refuse(403, _NO_ACCESS)
        messages = self.thread_posts[channel_id] if thread else self.posts[server]
        match request.method, path:
            case "GET", []:
                return respond(thread or server.channel())
            case "DELETE", [] if thread:
                if not self.permissions.manage_threads:
                    return refuse(403, _NO_PERMISSION)
                del self.thread_posts[channel_id]
                return respond(self.threads.pop(channel_id))
            case "POST", ["messages"]:
                return self._post(server, channel_id, messages, *await read_body(request))
            case "GET", ["messages"]:
                return respond(_page(messages, request) if self.permissions.read_message_history else [])
            case _, ["messages", message_id, *rest]:
                body = await read_body(request)
                if not (message := next((each for each in messages if each["id"] == message_id), None)):
                    return refuse(404, _UNKNOWN_MESSAGE)
                match request.method, rest:
                    case "GET", []:
                        return respond(message)
                    case "PATCH", []:
                        message |= edited(message, body[0])
                        return respond(message)
                    case "DELETE", []:
                        messages.remove(message)
                        return web.Response(status=204)
                    case "POST", ["threads"]:
                        return self._open_thread(server, message, body[0]["name"])
        return None

    def _post(
        self, server: Server, channel_id: str, messages: list[Json], data: Json, files: dict[str, bytes]
    ) -> web.Response:
        self.posts_asked_for += 1
        may = self.permissions
        may_send = may.send_messages_in_threads if channel_id in self.threads else may.send_messages
        if not may_send or (files and not may.attach_files):
            return refuse(403, _NO_PERMISSION)
        if self.is_invalid(data):
            return respond({"code": _INVALID_BODY, "message": "Invalid Form Body"}, 400)
        if seconds := self._seconds_to_wait(channel_id):
            self.times_limited += 1
            return payloads.rate_limited(seconds, is_global=False)
        now, nonce = self._clock.now(), data.get("nonce", "")
        if data.get("enforce_nonce") and nonce in self._nonces and now < self._nonces[nonce][0]:
            return respond(self._nonces[nonce][1])
        post = edited(payloads.blank_message(self._clock.snowflake(), server), data)
        post |= {"channel_id": channel_id, "embeds": post["embeds"] if may.embed_links else []}
        self._nonces[nonce] = now + NONCE_LIFE, post
        messages.append(post)
        return respond(post)

    def _seconds_to_wait(self, channel_id: str) -> float:
        if self.limit is None:
            return 0
        (most, seconds), sent_at, now = self.limit, self._sent_at[channel_id], time.monotonic()
        if len(sent_at) >= most and sent_at[-most] > now - seconds:
            return sent_at[-most] + seconds - now
        sent_at.append(now)
        return 0

    def _open_thread(self, server: Server, message: Json, name: str) -> web.Response:
        if not self.permissions.create_public_threads:
            return refuse(403, _NO_PERMISSION)
        if message["id"] in self.threads:
            return refuse(400, _THREAD_EXISTS)
        self.threads[message["id"]] = server.thread(message["id"], name)
        return respond(self.threads[message["id"]])


def _page(messages: list[Json], request: web.Request) -> list[Json]:
    """The newest first, as Discord lists them whichever end is asked for."""
    most = int(request.query.get("limit", 50))
    if "after" in request.query:
        return [each for each in messages if int(each["id"]) > int(request.query["after"])][:most][::-1]
    before = int(request.query.get("before", 1 << 64))
    return [each for each in messages if int(each["id"]) < before][::-1][:most]
