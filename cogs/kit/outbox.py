"""Sending and editing the public messages that the outbox has marked as out of date."""

import asyncio
import contextvars
import logging
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple, cast

import discord
from discord import Interaction

from bastion.core.door import Door
from bastion.core.events import Event
from bastion.core.limits import Clock
from bastion.core.player import THE_BOT
from bastion.core.refusals import Refusal
from bastion.services.outbox import (
    ERASED,
    REPLACED,
    TOKEN_SECONDS,
    BeginEdit,
    Claim,
    EditDone,
    EditFailed,
    MessageKey,
    MessageSent,
    MessagesOutdated,
    PendingEdits,
)
from cogs.kit.pace import Pace
from cogs.kit.replies import CONNECTION_ERRORS, Replies, is_refusal
from cogs.kit.screen import Screen
from cogs.kit.ticker import Ticker

log = logging.getLogger(__name__)

_POLL_SECONDS = 300  # for retries, and for news from other processes
_ARCHIVED_THREAD = 50083


class Edit(NamedTuple):
    """A message should now say this. Its buttons and pictures stay, unless the screen has its own."""

    screen: Screen
    pings: discord.AllowedMentions | None = None  # Discord works the mentions out afresh at each edit
    next_at: int | None = None
    afterwards: Callable[[], Awaitable[None]] | None = None
    is_worth_sending: bool = True  # or else a message that is still queued is dropped


Draw = Callable[[MessageKey], Awaitable[Edit | None]]


@dataclass
class _Kind:
    draw: Draw
    gather_seconds: float
    has_news: bool = False
    batches: Ticker | None = None  # running while there is news
    # There is one job a server, so that none waits for another.
    jobs: dict[int, asyncio.Task[None]] = field(default_factory=dict)


class Outbox:
    def __init__(
        self,
        client: discord.Client,
        door: Door,
        clock: Clock,
        pace: Pace,
        replies: Replies,
        is_ours: Callable[[int], bool],
    ) -> None:
        self._client, self._door, self._clock = client, door, clock
        self._pace, self._replies, self._is_ours = pace, replies, is_ours
        self.outcomes = Counter[tuple[str, str]]()
        self._context = contextvars.copy_context()  # an edit outlives the click that caused it
        self._kinds: dict[str, _Kind] = {}
        self._tokens: dict[MessageKey, tuple[discord.Webhook, float]] = {}
        self._poller = Ticker(_POLL_SECONDS, self._look)
        door.watch(self._on_event)
        self.register(REPLACED, self._delete)

    def register(self, kind: str, draw: Draw, gather_seconds: float = 0) -> None:
        """Keep a kind of message up to date, with one edit for all the news of so many seconds."""
        self._kinds[kind] = _Kind(draw, gather_seconds)

    async def sent(self, key: MessageKey, interaction: Interaction, message: discord.Message) -> None:
        """Note where a message is. The interaction's token can edit it even where the bot has no access."""
        now = asyncio.get_running_loop().time()
        self._tokens = {each: held for each, held in self._tokens.items() if held[1] > now}
        self._tokens[key] = interaction.followup, now + TOKEN_SECONDS
        await self._door.do(THE_BOT, MessageSent(key, message.channel.id, message.id))

    def start(self) -> None:
        self._poller.ensure_running()

    async def stop(self) -> None:
        self._poller.cancel()
        kinds, self._kinds = self._kinds.values(), {}
        tasks = [job for kind in kinds for job in kind.jobs.values()]
        tasks += [task for kind in kinds if kind.batches and (task := kind.batches.get_task())]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, MessagesOutdated):
            self._wake(event.kind)

    async def _look(self) -> None:
        for name, kind in self._kinds.items():
            is_gathering = kind.gather_seconds and kind.batches
            if is_gathering or (await self._start_jobs(name, kind) and kind.gather_seconds):
                self._wake(name)

    def _wake(self, name: str) -> None:
        if kind := self._kinds.get(name):
            kind.has_news = True
            if kind.batches is None:
                kind.batches = Ticker(kind.gather_seconds, partial(self._next_batch, name, kind))
                self._context.copy().run(kind.batches.start)

    async def _next_batch(self, name: str, kind: _Kind) -> None:
        assert kind.batches
        if kind.gather_seconds and not kind.batches.current_loop:
            return  # the first period gathers news
        while kind.has_news:
            kind.has_news = False
            with suppress(Refusal):  # the next look tries again
                if await self._start_jobs(name, kind) and kind.gather_seconds:
                    kind.has_news = True
            if kind.gather_seconds:
                return
        batches, kind.batches = kind.batches, None
        batches.cancel()

    async def _start_jobs(self, name: str, kind: _Kind) -> bool:
        """Start the edits that are due, and tell whether more will be before the next look."""
        pending, now = await self._door.do(THE_BOT, PendingEdits(name)), self._clock().timestamp()
        due, is_more_soon = defaultdict[int, list[MessageKey]](list), False
        for each in pending:
            key = MessageKey(name, each.server_id, each.item_id)
            if self._is_ours(each.server_id) and (each.is_reachable or self._token(key)):
                is_more_soon |= now < each.due_at < now + _POLL_SECONDS
                if each.due_at <= now:
                    due[each.server_id].append(key)
        for server_id in due.keys() - kind.jobs.keys():
            kind.jobs[server_id] = asyncio.create_task(self._edit_all(kind, due[server_id]))
        return is_more_soon

    async def _edit_all(self, kind: _Kind, keys: list[MessageKey]) -> None:
        try:
            await self._pace.admit()
            for key in keys:
                if claim := await self._door.do(THE_BOT, BeginEdit(key)):
                    await self._edit(kind, key, claim)
        except Refusal as refusal:
            log.warning("Put off updating a %s: %s.", keys[0].kind, refusal.code)
        else:
            self._wake(keys[0].kind)  # news may have arrived meanwhile
        finally:
            del kind.jobs[keys[0].server_id]

    async def _edit(self, kind: _Kind, key: MessageKey, claim: Claim) -> None:
        try:
            edit = await kind.draw(key)
            if edit and claim.message_id:
                await self._change(key, claim.channel_id, claim.message_id, edit)
            elif edit and edit.is_worth_sending:
                await self._send(key, claim.channel_id, edit.screen)
        except Exception as error:
            self.outcomes[key.kind, "failed"] += 1
            if not isinstance(error, (Refusal, discord.HTTPException, TimeoutError, *CONNECTION_ERRORS)):
                log.exception("Could not draw a %s.", key.kind)
            elif not isinstance(error, discord.NotFound):  # a message that is gone names nobody
                log.warning(
                    "Cannot edit message %s in channel %s: %r", claim.message_id, claim.channel_id, error
                )
            await self._door.do(THE_BOT, EditFailed(key, claim, is_final=is_refusal(error)))
            return
        self.outcomes[key.kind, "edited"] += 1
        await self._door.do(THE_BOT, EditDone(key, claim, edit.next_at if edit else None))
        if edit and edit.afterwards:
            await edit.afterwards()

    async def _delete(self, key: MessageKey) -> None:
        if claim := await self._door.do(THE_BOT, BeginEdit(key)):
            channel = self._client.get_partial_messageable(claim.channel_id)
            async with self._pace.request():
                await channel.get_partial_message(key.item_id).delete()

    async def _send(self, key: MessageKey, channel_id: int, screen: Screen) -> None:
        nonce = sha256(repr(key).encode()).hexdigest()[:24]  # so that a prompt retry sends no second one
        async with self._pace.request():
            message = await self._client.get_partial_messageable(channel_id).send(
                **self._replies.parts(screen), allowed_mentions=discord.AllowedMentions.none(), nonce=nonce
            )
        await self._door.do(THE_BOT, MessageSent(key, channel_id, message.id))

    async def _change(self, key: MessageKey, channel_id: int, message_id: int, edit: Edit) -> None:
        screen = edit.screen

        def parts() -> dict[str, Any]:
            whole = self._replies.parts(screen) | {
                "allowed_mentions": edit.pings or discord.AllowedMentions.none()
            }
            if key.kind == ERASED:
                return whole | {"attachments": []}
            whole |= {"attachments": screen.files()} if screen.picture else {}
            return {
                name: part
                for name, part in whole.items()
                if {"view": screen.rows, "embeds": screen.picture}.get(name, True)
            }

        if token := self._token(key):
            async with self._pace.request():
                await token.edit_message(message_id, **parts())
            return
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            async with self._pace.request():
                await message.edit(**parts())
        except discord.HTTPException as error:
            if error.code != _ARCHIVED_THREAD:
                raise
            async with self._pace.request():
                thread = await self._client.fetch_channel(channel_id)
            async with self._pace.request():
                await cast(discord.Thread, thread).edit(archived=False)
            async with self._pace.request():
                await message.edit(**parts())

    def _token(self, key: MessageKey) -> discord.Webhook | None:
        webhook, until = self._tokens.get(key, (None, 0.0))
        return webhook if asyncio.get_running_loop().time() < until else None
