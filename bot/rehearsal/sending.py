"""Sending samples to the real Discord, reading them back, and deleting them."""

import asyncio
import secrets
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot import login
from bot.checklist import Checklist
from bot.rehearsal.samples import Json, Sample
from bot.signals import stop_requested
from cogs.kit.screen import Screen

Answer = TypeVar("Answer")

FAILURES = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)
# A channel takes five messages in five seconds. discord.py also obeys whatever Discord's headers say.
SECONDS_A_MESSAGE = 1.05
_TRIES, _PAGE = 3, 100


class Sender:
    """Remembers all that it makes. No request is ever cancelled, or what it made would not be known."""

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._http, self._channel_id = client.http, channel_id
        self._stop = stop_requested()
        self._message_ids: list[int] = []
        self._thread_ids: list[int] = []
        self._unanswered = 0  # messages to the channel that may have arrived
        self._next_turn: defaultdict[int, float] = defaultdict(float)

    @property
    def is_stopping(self) -> bool:
        return self._stop.is_set()

    async def send(self, sample: Sample, place_id: int) -> int:
        """Send it to the channel or one of its threads, and return the message's id."""
        nonce = secrets.token_hex(12)  # so that a second try is answered with the first one's message

        def request() -> Awaitable[Any]:
            return self._http.send_message(place_id, params=self._form(sample, nonce=nonce))

        is_in_channel = place_id == self._channel_id
        try:
            message_id = int((await self._paced(place_id, request))["id"])
        except FAILURES as error:
            self._unanswered += is_in_channel and not _is_refusal(error)
            raise
        if is_in_channel:
            self._message_ids.append(message_id)
        return message_id

    async def edit(self, message_id: int, sample: Sample) -> None:
        channel_id = self._channel_id
        await self._paced(
            channel_id, lambda: self._http.edit_message(channel_id, message_id, params=self._form(sample))
        )

    async def open_thread(self, message_id: int, name: str) -> int:
        self._thread_ids.append(message_id)  # a thread has its message's id, even if the answer is lost
        await self._http.start_thread_with_message(
            self._channel_id, message_id, name=name, auto_archive_duration=60
        )
        return message_id

    async def read_back(self, place_id: int, oldest_id: int) -> dict[int, Json]:
        """Return a place's messages by id, from the newest back to `oldest_id`."""
        found: dict[int, Json] = {}
        while True:
            page = await self._http.logs_from(place_id, _PAGE, before=min(found, default=None))
            found |= {int(message["id"]): dict(message) for message in page}
            if len(page) < _PAGE or min(found) <= oldest_id:
                return found

    async def delete_all(self) -> list[str]:
        """Delete all that was made, and describe whatever is left. A thread takes its messages with it."""
        deletions = [
            *((f"thread {each}", partial(self._http.delete_channel, each)) for each in self._thread_ids),
            *(
                (f"message {each}", partial(self._http.delete_message, self._channel_id, each))
                for each in self._message_ids
            ),
        ]
        left = ["a message whose sending got no answer, if it arrived"] * self._unanswered
        for index, (what, request) in enumerate(deletions):
            try:
                with suppress(discord.NotFound):
                    await self._paced(self._channel_id, request, share=1 / 3)
            except FAILURES as error:
                left.append(f"{what} ({describe(error)})")
                if not isinstance(error, discord.HTTPException):  # the rest would only keep the user waiting
                    return left + [what for what, _ in deletions[index + 1 :]]
        return left

    async def _paced(
        self, place_id: int, request: Callable[[], Awaitable[Answer]], share: float = 1
    ) -> Answer:
        """Make a request in its turn, and again if it got no clear answer."""
        loop, tries_left = asyncio.get_running_loop(), _TRIES
        while True:
            await asyncio.sleep(self._next_turn[place_id] - loop.time())
            self._next_turn[place_id] = loop.time() + SECONDS_A_MESSAGE * share
            try:
                return await request()
            except FAILURES as error:
                if _is_refusal(error) or not (tries_left := tries_left - 1):
                    raise

    def _form(self, sample: Sample, **more: Any) -> discord.http.MultipartParameters:
        sample = sample.harmless_in(self._channel_id)
        screen = Screen(rows=[row["components"] for row in sample.rows])
        return discord.http.handle_message_parameters(
            sample.content or None,
            embeds=[discord.Embed.from_dict(embed) for embed in sample.embeds],
            attachments=[upload.open() for upload in sample.files],
            view=screen.view(),
            allowed_mentions=discord.AllowedMentions.none(),
            **more,
        )


@asynccontextmanager
async def leaving_nothing(token: str, channel_id: int, checklist: Checklist) -> AsyncIterator[Sender]:
    """Yield a sender, and then delete what it made. Ctrl-C meanwhile takes effect only after that."""
    async with login.without_gateway(token) as client:
        sender = Sender(client, channel_id)
        try:
            yield sender
        finally:
            if sender.is_stopping:
                print("Stopping, once all that was sent has been deleted.", file=sys.stderr)
            if left := await sender.delete_all():
                checklist.fix("Clean-up", f"Delete these from the channel by hand: {'; '.join(left)}.")
            else:
                checklist.ok("Clean-up", "deleted all that it made")
    if sender.is_stopping:
        raise SystemExit(130)


def difference(sample: Sample, message: Json | None) -> str | None:
    """Say how the message that Discord keeps differs from the one that was sent."""
    if message is None:
        return "is not in the channel's history"
    # Discord may add embeds of its own, for links.
    embeds = [embed for embed in message["embeds"] if embed.get("type", "rich") == "rich"]
    kept = Sample(sample.name, message["content"], embeds, message.get("components", []))
    if len(embeds) != len(sample.embeds):
        return "lost its embed"
    if _words(kept) != _words(sample):
        return "came back with other words"
    if list(kept.button_ids()) != list(sample.button_ids()):
        return "came back with other buttons"
    for ours, theirs in zip(sample.embeds, embeds, strict=True):
        file_name = ours.get("image", {}).get("url", "").removeprefix("attachment://")
        if file_name not in theirs.get("image", {}).get("url", ""):
            return "came back without its picture"
    return None


def describe(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"Discord answered {login.discords_words(error)}"
    return "Discord could not be reached"


def _words(sample: Sample) -> list[str]:
    texts = [embed.get(part) or "" for embed in sample.embeds for part in ("title", "description")]
    return " ".join([sample.content, *texts]).split()


def _is_refusal(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status < 500
