"""A command or a click, from the moment that it is sent until the player sees its answer."""

import asyncio
import time
from collections import OrderedDict
from dataclasses import dataclass
from enum import IntEnum

from aiohttp import web

from tests.support.loopback.payloads import Json, Server, controls, edited, read_body, refuse, respond

DEADLINE = 3.0
_SECONDS_AFTER_DEFERRING = 120
_MOST_REMEMBERED = 5000  # each holds a picture
_UNKNOWN_INTERACTION, _ALREADY_ANSWERED, _UNKNOWN_WEBHOOK = 10062, 40060, 10015


class Response(IntEnum):
    MESSAGE = 4
    DEFERRED_MESSAGE = 5
    DEFERRED_UPDATE = 6
    UPDATE = 7


@dataclass(frozen=True)
class Reply:
    """What the player ends up seeing after one interaction."""

    message: Json
    files: dict[str, bytes]
    seconds: float  # until the first response

    @property
    def server(self) -> Server:
        return Server.of_channel(self.message["channel_id"])

    @property
    def buttons(self) -> dict[str, Json]:
        """By label, without variation selectors."""
        found = (control for control in controls(self.message) if "label" in control)
        return {button["label"].replace("\ufe0e", ""): button for button in found}

    @property
    def text(self) -> str:
        embeds = [embed.get(key, "") for embed in self.message["embeds"] for key in ("title", "description")]
        return "\n".join([self.message["content"], *embeds]).replace("\ufe0e", "").strip()


class Interaction:
    def __init__(self, blank: Json, clicked: Json | None) -> None:
        self.id: str = blank["id"]
        self.replies: list[Reply] = []
        self.seconds: float | None = None  # until the first response
        self.was_deferred = False
        self._blank, self._original = blank, clicked or blank
        self._sent_at = time.perf_counter()
        self._acknowledged, self._replied = asyncio.Event(), asyncio.Event()

    @property
    def age(self) -> float:
        return time.perf_counter() - self._sent_at

    async def acknowledged(self) -> float:
        """Raises TimeoutError if the first response misses Discord's three seconds."""
        if self.seconds is None:
            async with asyncio.timeout(DEADLINE - self.age):
                await self._acknowledged.wait()
        return self.seconds or 0

    async def reply(self) -> Reply:
        await self.acknowledged()
        if not self.replies:
            await asyncio.wait_for(self._replied.wait(), _SECONDS_AFTER_DEFERRING)
        return self.replies[0]

    def respond(self, kind: int, data: Json, files: dict[str, bytes]) -> Json | None:
        self.seconds = self.age
        self.was_deferred = kind in (Response.DEFERRED_MESSAGE, Response.DEFERRED_UPDATE)
        self._acknowledged.set()
        if kind in (Response.MESSAGE, Response.DEFERRED_MESSAGE):
            self._original = edited(self._blank, data)
        return self.edit(data, files) if kind in (Response.MESSAGE, Response.UPDATE) else None

    def edit(self, data: Json, files: dict[str, bytes]) -> Json:
        self._original = edited(self._original, data)
        return self._show(self._original, files)

    def follow_up(self, data: Json, files: dict[str, bytes]) -> Json:
        return self._show(edited(self._blank, data), files)

    def _show(self, message: Json, files: dict[str, bytes]) -> Json:
        self.replies.append(Reply(message, files, self.seconds or 0))
        self._replied.set()
        return message


class Interactions:
    """The routes that answer interactions. A token is its interaction's id."""

    def __init__(self) -> None:
        self._open: OrderedDict[str, Interaction] = OrderedDict()

    def open(self, interaction: Interaction) -> None:
        self._open[interaction.id] = interaction
        if len(self._open) > _MOST_REMEMBERED:
            self._open.popitem(last=False)

    async def respond(self, request: web.Request) -> web.Response:
        payload, files = await read_body(request)
        interaction = self._open.get(request.match_info["token"])
        if interaction and interaction.seconds is not None:
            return refuse(400, _ALREADY_ANSWERED)
        if interaction is None or interaction.age > DEADLINE:
            return refuse(404, _UNKNOWN_INTERACTION)
        message = interaction.respond(payload["type"], payload.get("data") or {}, files)
        resource = {"type": payload["type"], **({"message": message} if message else {})}
        return respond({"interaction": {"id": interaction.id, "type": 2}, "resource": resource})

    async def go_on(self, request: web.Request) -> web.Response:
        payload, files = await read_body(request)
        interaction = self._open.get(request.match_info["token"])
        if interaction is None or interaction.seconds is None:
            return refuse(404, _UNKNOWN_WEBHOOK)
        show = interaction.edit if request.method == "PATCH" else interaction.follow_up
        return respond(show(payload, files))
