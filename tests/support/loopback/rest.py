"""The routes that count toward Discord's global limit: logging in, commands and channel messages."""

import time
from collections import defaultdict
from datetime import datetime, timedelta

from aiohttp import web

from tests.support.loopback import payloads
from tests.support.loopback.gateway import gateway_url
from tests.support.loopback.payloads import (
    APPLICATION,
    Clock,
    Json,
    Server,
    edited,
    read_body,
    refuse,
    respond,
)

NONCE_LIFE = timedelta(minutes=2)
ENTRY_POINT = 4
_UNKNOWN_MESSAGE, _INVALID_BODY, _ENTRY_POINT_REMOVED = 10008, 50035, 50240


class RestApi:
    def __init__(self, clock: Clock, shards: int) -> None:
        self.posts: defaultdict[Server, list[Json]] = defaultdict(list)
        self.posts_asked_for = 0
        self.request_times: list[float] = []
        self.unknown: list[str] = []  # routes that the bot called and this file lacks
        self._clock, self._shards = clock, shards
        self.commands: list[Json] = []
        self.syncs = 0
        self.application: Json = {
            "id": APPLICATION, "name": "bot", "description": "", "icon": None, "bot_public": False,
            "bot_require_code_grant": False, "owner": payloads.user(1), "verify_key": "", "flags": 0,
            "integration_types_config": {"0": {}, "1": {}},
        }  # fmt: skip
        self._nonces: dict[str, tuple[datetime, Json]] = {}

    async def serve(self, request: web.Request) -> web.Response:
        self.request_times.append(time.monotonic())
        match request.method, request.match_info["path"].split("/"):
            case "GET", ["users", "@me"]:
                return respond(payloads.user(APPLICATION))
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return respond(
                    {"url": gateway_url(request), "shards": self._shards, "session_start_limit": limit}
                )
            case "GET", ["oauth2", "applications", "@me"]:
                return respond(self.application)
            case "GET", ["applications", _, "commands"]:
                return respond(self.commands)
            case "PUT", ["applications", _, "commands"]:
                return self._overwrite_commands(await request.json())
            case "GET", ["guilds", _, "members", user_id]:
                return respond(payloads.member(user_id))
            case "GET", ["channels", channel_id]:
                return respond(Server.of_channel(channel_id).channel())
            case "POST", ["channels", channel_id, "messages"]:
                return respond(self._post(Server.of_channel(channel_id), (await read_body(request))[0]))
            case "GET", ["channels", channel_id, "messages"]:
                before, most = int(request.query.get("before", 1 << 64)), int(request.query.get("limit", 50))
                earlier = [
                    post for post in self.posts[Server.of_channel(channel_id)] if int(post["id"]) < before
                ]
                return respond(earlier[::-1][:most])
            case "GET" | "PATCH", ["channels", channel_id, "messages", message_id]:
                for post in self.posts[Server.of_channel(channel_id)]:
                    if post["id"] == message_id:
                        post |= edited(post, (await read_body(request))[0])
                        return respond(post)
                return refuse(404, _UNKNOWN_MESSAGE)
        self.unknown.append(f"{request.method} {request.path}")
        return refuse(404, 0)

    def _overwrite_commands(self, commands: list[Json]) -> web.Response:
        had, has = (any(each["type"] == ENTRY_POINT for each in these) for these in (self.commands, commands))
        if had and not has:
            return refuse(400, _ENTRY_POINT_REMOVED)
        installs = {str(kind) for command in commands for kind in command.get("integration_types") or ()}
        if installs - self.application["integration_types_config"].keys():
            return refuse(400, _INVALID_BODY)
        self.syncs += 1
        self.commands = [
            {"id": self._clock.snowflake(), "application_id": APPLICATION} | command for command in commands
        ]
        return respond(self.commands)

    def _post(self, server: Server, data: Json) -> Json:
        self.posts_asked_for += 1
        now, nonce = self._clock.now(), data.get("nonce", "")
        if data.get("enforce_nonce") and nonce in self._nonces and now < self._nonces[nonce][0]:
            return self._nonces[nonce][1]
        post = edited(payloads.blank_message(self._clock.snowflake(), server), data)
        self._nonces[nonce] = now + NONCE_LIFE, post
        self.posts[server].append(post)
        return post
