"""The routes that count toward Discord's global limit: logging in, the application, commands and channels."""

import time

from aiohttp import web

from tests.support.loopback import payloads
from tests.support.loopback.channels import Channels
from tests.support.loopback.gateway import gateway_url
from tests.support.loopback.payloads import APPLICATION, Clock, Json, Server, refuse, respond

ENTRY_POINT = 4
_INVALID_BODY, _ENTRY_POINT_REMOVED = 50035, 50240


class RestApi:
    def __init__(self, clock: Clock, shards: int) -> None:
        self.channels = Channels(clock)
        self.posts = self.channels.posts
        self.user = payloads.user(APPLICATION)
        self.edits: list[Json] = []  # of the application and its user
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

    @property
    def posts_asked_for(self) -> int:
        return self.channels.posts_asked_for

    async def serve(self, request: web.Request) -> web.Response:
        self.request_times.append(time.monotonic())
        match request.method, request.match_info["path"].split("/"):
            case "GET", ["users", "@me"]:
                return respond(self.user)
            case "PATCH", ["users", "@me"]:
                return self._edit(self.user, await request.json())
            case "PATCH", ["applications", "@me"]:
                return self._edit_application(await request.json())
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
            case "GET", ["guilds", server_id]:
                return respond(Server(int(server_id) >> 22).guild(self.channels.permissions.value))
            case _, ["channels", channel_id, *path]:
                if (response := await self.channels.serve(request, channel_id, path)) is not None:
                    return response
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

    def _edit_application(self, changes: Json) -> web.Response:
        installs = changes.get("integration_types_config", {}).values()
        if not self.application["bot_public"] and (changes.get("install_params") or any(installs)):
            return refuse(400, _INVALID_BODY)  # a private application can have no install link
        return self._edit(self.application, changes)

    def _edit(self, thing: Json, changes: Json) -> web.Response:
        self.edits.append(changes)
        thing |= changes | {picture: "a1b2" for picture in ("icon", "avatar") if picture in changes}
        return respond(thing)
