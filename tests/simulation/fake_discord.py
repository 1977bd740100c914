"""A Discord that keeps channels, threads, DMs and nonces, behind a socket file of its own."""

import asyncio
import itertools
from collections import defaultdict
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import discord
from aiohttp import web

from tests.simulation import clock
from tests.support.loopback import payloads
from tests.support.loopback.payloads import API, APPLICATION, Server, edited, read_body, refuse, respond

NONCE_SECONDS = 120
_EPHEMERAL = 64
_MESSAGE, _THINKING, _UPDATE = 4, 5, 7


class FakeDiscord:
    def __init__(self, servers):
        self.servers = [Server(number + 1) for number in range(servers)]
        self.channels = defaultdict(dict)  # each one's messages by id, the oldest first
        self.threads = {}  # each one's server, by its id
        self.invalid = 0  # answers that count toward a ban
        self.trouble = None  # stands between the bot and every request but those of logging in
        self.socket = None
        self._nonces, self._interactions, self._count = {}, {}, itertools.count(1)

    def snowflake(self):
        return str(discord.utils.time_snowflake(clock.now()) + next(self._count))

    def public_messages(self):
        return [
            each
            for here in self.channels.values()
            for each in here.values()
            if not each["flags"] & _EPHEMERAL
        ]

    def add_message(self, channel_id, body, message_id=None):
        blank = payloads.blank_message(message_id or self.snowflake(), Server(0)) | {
            "channel_id": str(channel_id)
        }
        message = self.channels[str(channel_id)][blank["id"]] = edited(blank, body)
        return message

    def interaction(self, server, user_id, data, clicked=None):
        """Return the gateway's payload for a command, or for a click on that message."""
        token = self.snowflake()
        self._interactions[token] = {
            "channel_id": str(server.channel_id),
            "original": clicked and clicked["id"],
        }
        return {
            "id": token, "token": token, "application_id": APPLICATION, "version": 1, "data": data,
            "type": 3 if clicked else 2, "member": payloads.member(user_id), "guild_id": str(server.id),
            "channel": server.channel(), "channel_id": str(server.channel_id),
            "locale": "en-US", "context": 0,
            "app_permissions": payloads.EVERY_PERMISSION, "attachment_size_limit": 10 << 20,
            "authorizing_integration_owners": {"0": str(server.id)},
            **({"message": clicked} if clicked else {}),
        }  # fmt: skip

    @asynccontextmanager
    async def serving(self):
        runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0)
        with TemporaryDirectory() as folder, patch.object(discord.http.Route, "BASE", f"http://fake{API}"):
            self.socket = str(Path(folder) / "discord")
            await runner.setup()
            await web.UnixSite(runner, self.socket).start()
            try:
                yield self
            finally:
                await runner.cleanup()

    async def _serve(self, request):
        try:
            body = (await read_body(request))[0]
        except ConnectionError:  # the bot was killed part-way through
            return web.Response(status=400)
        path = request.path.removeprefix(f"{API}/").split("/")
        if (response := self._log_in(request.method, path, body)) is not None:
            return response

        def act():
            return self._act(request.method, path, body, request.query)

        response = await self.trouble(request, path, body, act) if self.trouble else act()
        self.invalid += response.status in (401, 403, 429)
        return response

    def _log_in(self, method, path, body):
        match method, path:
            case "GET", ["users", "@me"]:
                return respond(payloads.user(APPLICATION))
            case "GET", ["oauth2", "applications", "@me"]:
                return respond({
                    "id": APPLICATION, "name": "bot", "description": "", "icon": None, "bot_public": False,
                    "bot_require_code_grant": False, "owner": payloads.user(1), "verify_key": "", "flags": 0,
                })  # fmt: skip
            case _, ["applications", _, "commands"]:
                return respond([])
        return None

    def _act(self, method, path, body, query):
        match method, path:
            case "GET", ["guilds", _, "members", user_id]:
                return respond(payloads.member(user_id))
            case "POST", ["users", "@me", "channels"]:  # a DM has its user's id
                user = payloads.user(body["recipient_id"])
                return respond({"id": user["id"], "type": 1, "recipients": [user]})
            case "GET", ["channels", thread_id]:
                return respond(self.threads[thread_id].thread(thread_id, "daily"))
            case "POST", ["channels", channel_id, "messages"]:
                return respond(self._send(channel_id, body))
            case "GET", ["channels", channel_id, "messages"]:
                before = int(query.get("before", 1 << 64))
                public = [
                    each for each in self.channels[channel_id].values() if not each["flags"] & _EPHEMERAL
                ]
                if after := int(query.get("after", 0)):
                    return respond([each for each in public if int(each["id"]) > after][:100][::-1])
                earlier = [each for each in public if int(each["id"]) < before]
                return respond(earlier[::-1][: int(query["limit"])])
            case "POST", ["channels", channel_id, "messages", message_id, "threads"]:
                if message_id in self.threads:
                    return refuse(400, 160004)
                self.threads[message_id] = Server.of_channel(channel_id)
                return respond(self.threads[message_id].thread(message_id, body["name"]))
            case _, ["channels", channel_id, "messages", message_id]:
                return self._change(method, channel_id, message_id, body)
            case "POST", ["interactions", _, token, "callback"]:
                return self._answer(token, body["type"], body.get("data") or {})
            case "POST", ["webhooks", _, token]:
                return respond(self._reply(token, body))
            case _, ["webhooks", _, token, "messages", message_id]:
                interaction = self._interactions[token]
                message_id = interaction["original"] if message_id == "@original" else message_id
                return self._change(method, interaction["channel_id"], message_id, body)
        raise NotImplementedError(f"{method} {path}")

    def _send(self, channel_id, body):
        until, message = self._nonces.get(body.get("nonce"), (0, None))
        if message is None or clock.seconds() > until:
            message = self.add_message(channel_id, body)
            if body.get("enforce_nonce"):
                self._nonces[body["nonce"]] = clock.seconds() + NONCE_SECONDS, message
        return message

    def _change(self, method, channel_id, message_id, body):
        if (message := self.channels[channel_id].get(message_id)) is None:
            return refuse(404, 10008)
        if method == "DELETE":
            del self.channels[channel_id][message_id]
            return web.Response(status=204)
        message |= edited(message, body | {"flags": None})
        return respond(message)

    def _answer(self, token, kind, data):
        interaction, message = self._interactions[token], None
        if kind in (_MESSAGE, _THINKING):
            message = self._reply(token, data)
            interaction["original"] = message["id"]
        elif kind == _UPDATE:
            self._change("PATCH", interaction["channel_id"], interaction["original"], data)
        resource = {"type": kind, **({"message": message} if kind == _MESSAGE else {})}
        return respond({"interaction": {"id": token, "type": 2}, "resource": resource})

    def _reply(self, token, body):
        message = self.add_message(self._interactions[token]["channel_id"], body)
        message["interaction_metadata"] = {"id": token, "type": 3, "user": payloads.user(1)}
        return message


def rate_limited(seconds, *, is_global=False, code=0):
    response = respond({"message": "", "retry_after": seconds, "global": is_global, "code": code}, 429)
    response.headers["Via"] = "1.1 fake"  # without it, discord.py takes a 429 for a ban
    return response


async def after_latency(act):
    await asyncio.sleep(0.1)
    return act()
