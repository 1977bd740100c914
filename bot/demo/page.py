"""SimCord's preview is made for stepping through tests. This makes it live enough to play in.

It reaches into SimCord's private parts, which is why that version is pinned.
"""

import asyncio
import io
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from importlib.resources import files
from typing import Any

import simcord
from aiohttp import web
from PIL import Image
from simcord.preview._markdown import _FIELD_POLICIES
from simcord.preview._media import MediaInfo, MediaWorker

from bot.demo.server import DemoServer
from bot.demo.typed import read_command
from bot.problems import Problem

_THREAD_COMMAND = re.compile(r"/thread(?: (\d+))?", re.IGNORECASE)


class Page:
    def __init__(self, server: DemoServer, port: int) -> None:
        self._server, self._env = server, server.env
        # SimCord fails an operation that overlaps another, so clicks and the clock take turns.
        self._turn = asyncio.Lock()
        self.preview = server.env.preview(
            server.channel, viewers=[server.alice, server.bob], layout="channel", port=port
        )
        preview: Any = self.preview
        self._act, preview._action = preview._action, self._act_in_turn
        self._report, preview._server._state = preview._server._state, self._report_in_turn
        self._serve, preview._server._static = preview._server._static, self._serve_with_our_script
        preview._media_worker = _OwnPictures()
        # Discord shows names for the mentions in an embed's text, where the preview would show raw ids.
        _FIELD_POLICIES["embed_description"].update(mentions=True, commands=True, subtext=True)
        self._pages, self._events_shown = preview._pages, len(self._env.backend.transcript)

    async def catch_up(self, now: datetime) -> None:
        """Follow the real time `now`, and show whatever the bot did unasked."""
        async with self._turn:
            await self._env.advance_time(
                max((now + self._server.state.skipped - self._env.now()).total_seconds(), 0)
            )
            if self.preview._active and self._events_shown != len(self._env.backend.transcript):
                await self.preview.refresh()
                self._events_shown = len(self._env.backend.transcript)

    async def _act_in_turn(self, page_id: str, action: Any) -> Any:
        async with self._turn:
            if isinstance(action, dict) and "published_revision" in action and page_id in self._pages:
                # Else a click just after a refresh is dropped. The bot spots stale clicks by itself.
                action["published_revision"] = self._pages[page_id].revision
            earlier = {message.id for message in self.preview.channel.history()}
            result = await self._act(page_id, action)
            if not result.get("rejected") and action["kind"] == "send_message":
                await self._run_if_a_command(self._pages[page_id].viewer, action["content"])
            if page := self._pages.get(page_id):
                await self._scroll_to_answer(page, earlier)
            return result

    async def _scroll_to_answer(self, page: Any, earlier: set[int]) -> None:
        """The preview would stay at the clicked message, with the answer out of sight below."""
        newest = self.preview._initial_target(page.viewer, page.channel_id)
        if newest and newest not in earlier and self.preview._active:
            page.target_id, page.window_end_id = newest, None
            await self.preview.refresh()

    async def _report_in_turn(self, request: web.Request) -> Any:
        """A poll in the middle of a move would be told that the board's picture is gone."""
        async with self._turn:
            return await self._report(request)

    async def _run_if_a_command(self, player: simcord.MemberActor, text: str) -> None:
        channel = self.preview.channel
        chat = next(each for each in reversed(channel.history()) if each.author.id == player.id)
        if (thread := _THREAD_COMMAND.fullmatch(text.strip())) and (other := self._other_channel(thread[1])):
            await player.delete(chat)
            await self._move_to(other)
        elif command := read_command(self._server.bot, text):
            name, options = command
            with suppress(simcord.SetupError):  # options that Discord would refuse: it stays as chat
                await player.slash(channel, name, **options)
                await player.delete(chat)
                await self.preview.refresh()

    def _other_channel(self, message_id: str | None) -> simcord.ChannelHandle | None:
        """Return where /thread leads: out of a thread, or into that message's, or else into the newest."""
        if self.preview.channel.is_thread:
            return self._server.channel
        threads = [each for each in self._server.channel.threads if message_id in (None, str(each.id))]
        return max(threads, key=lambda thread: thread.id, default=None)

    async def _move_to(self, channel: simcord.ChannelHandle) -> None:
        """Show the channel in every open page, since the preview types into only one."""
        self.preview.channel = channel
        for page in self._pages.values():
            page.channel_id, page.window_end_id = channel.id, None
            page.target_id = self.preview._initial_target(page.viewer, channel.id)
        await self.preview.refresh()

    async def _serve_with_our_script(self, request: web.Request) -> web.Response:
        response: web.Response = await self._serve(request)
        if request.path == "/messages.js" and isinstance(response.body, bytes):
            response.body += f"\nconst CHANNEL_NAME = {json.dumps(self._server.channel.name)};".encode()
            for script in ("keep_picture.js", "threads.js"):
                response.body += files("bot.demo").joinpath(script).read_bytes()
        return response


class _OwnPictures(MediaWorker):
    """SimCord starts a process to vet each picture, which would slow every move. Ours need no vetting."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        if not blob.startswith(b"\x89PNG"):
            return await super()._decode(key, blob, media_time)
        width, height = Image.open(io.BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png", memory_limited=True)


@asynccontextmanager
async def open_page(server: DemoServer, port: int = 0) -> AsyncIterator[Page]:
    page = Page(server, port)
    try:
        await page.preview.__aenter__()
    except simcord.SetupError as error:
        raise Problem(f"Cannot start the demo: {error}.") from None
    try:
        yield page
    finally:
        await page.preview.close()
