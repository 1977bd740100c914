"""Sending each kept message once, and editing it until it says what a fresh drawing would."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple, cast

import discord
from discord import Interaction

from bastion.core.door import Door
from bastion.core.limits import Clock
from bastion.core.refusals import Refusal
from bastion.services import messages
from bastion.services.jobs import Job, Priority
from bastion.services.messages import ERASED, REPLACED, MessageKey, StoredMessage
from cogs.kit.as_the_bot import AsTheBot
from cogs.kit.history import find_in_history, find_reply, fingerprint_of, fingerprint_of_parts
from cogs.kit.job_runner import JobRunner
from cogs.kit.outgoing import ARCHIVED_THREAD, Gone, NoAccess, NotSent, Outgoing, Unanswered
from cogs.kit.replies import Replies
from cogs.kit.screen import Screen

_MOST_ANSWERS_KEPT = 100  # forgetting one costs only an edit
TOKEN_SECONDS = 14 * 60  # for which an interaction's token can still edit its message
LATEST_ARRIVAL = 120  # seconds after which an unanswered request is taken to be lost


class Drawing(NamedTuple):
    """What a message should say now. Its buttons and pictures stay, unless the screen has its own."""

    screen: Screen
    pings: discord.AllowedMentions | None = None  # Discord works the mentions out afresh at each edit
    next_at: int | None = None  # when it will be out of date even without news
    afterwards: Callable[[], Awaitable[None]] | None = None
    is_worth_sending: bool = True  # or else a message that has not been sent is left unsent


Draw = Callable[[MessageKey], Awaitable[Drawing | None]]


class Answer(NamedTuple):
    """A click's chance to redraw the kept message that it was made on."""

    show: Callable[[Interaction, Screen], Awaitable[None]]


class PublicMessages:
    def __init__(
        self,
        client: discord.Client,
        door: Door,
        clock: Clock,
        runner: JobRunner,
        outgoing: Outgoing,
        replies: Replies,
    ) -> None:
        self._client, self._clock, self._runner = client, clock, runner
        self._outgoing, self._replies, self._do = outgoing, replies, AsTheBot(door)
        self.outcomes = Counter[tuple[str, str]]()  # by kind, and "sent", "edited" or "failed"
        self._tokens: dict[MessageKey, tuple[discord.Webhook, float]] = {}
        self._answers: dict[MessageKey, set[asyncio.Future[None]]] = {}  # under way
        self._writes: dict[MessageKey, dict[object, bool]] = {}  # under way, and whether each has been alone
        self._answered_with: dict[MessageKey, Screen] = {}  # until the next write; the oldest first
        runner.register(REPLACED, self._delete)

    def register(self, kind: str, draw: Draw) -> None:
        """Keep a kind of message up to date."""
        self._runner.register(kind, partial(self._update, draw))

    async def reply(
        self, key: MessageKey, interaction: Interaction, screen: Screen
    ) -> discord.Message | None:
        """Answer with a message that has been added, and keep it even if Discord's answer is lost.

        For a while the interaction's token can edit it, even where the bot has no access.
        """
        await self._do(messages.note_replying(key, interaction.channel_id or 0, interaction.id))
        message = await self._replies.send(interaction, screen)
        if message and not message.flags.ephemeral:
            now = asyncio.get_running_loop().time()
            self._tokens = {each: held for each, held in self._tokens.items() if held[1] > now}
            self._tokens[key] = interaction.followup, now + TOKEN_SECONDS
            with suppress(Refusal):  # it has been sent, and can be found again
                await self._do(messages.note_sent(key, message.channel.id, message.id))
        return message

    @asynccontextmanager
    async def answering(self, key: MessageKey) -> AsyncIterator[Answer]:
        """Hold a message's job back while a click may redraw it, which would leave the job nothing to do."""
        answers = self._answers.setdefault(key, set())
        answers.add(done := asyncio.get_running_loop().create_future())
        try:
            yield Answer(partial(self._show, key))
        finally:
            done.set_result(None)
            answers.remove(done)
            if not answers:
                del self._answers[key]

    async def _show(self, key: MessageKey, interaction: Interaction, screen: Screen) -> None:
        """Redraw a message in answer to a click. Its job then checks that this is still the newest state."""
        has_arrived = False
        try:
            async with self._writing(key, screen):
                await self._replies.show(interaction, screen)
            has_arrived = True
        finally:
            with suppress(Refusal):  # the move is saved, and the player must not be told otherwise
                await self._do(messages.note_in_doubt(key, is_unanswered=not has_arrived))

    @asynccontextmanager
    async def _writing(self, key: MessageKey, answer: Screen | None = None) -> AsyncIterator[None]:
        """Remember what a message was answered with, unless another write may have landed after it."""
        writes, this = self._writes.setdefault(key, {}), object()
        writes.update(dict.fromkeys([*writes, this], not writes))
        self._answered_with.pop(key, None)
        try:
            yield
            if answer and writes[this]:
                self._answered_with[key] = answer
                if len(self._answered_with) > _MOST_ANSWERS_KEPT:
                    del self._answered_with[next(iter(self._answered_with))]
        finally:
            del writes[this]
            if not writes:
                del self._writes[key]

    async def _update(self, draw: Draw, job: Job) -> int | None:
        if answers := self._answers.get(job.key):
            await asyncio.wait(answers)
        message, next_at = await self._do(messages.see_message(job.key)), None
        if message and not message.is_gone:
            try:
                next_at = await self._send_or_edit(draw, job, message)
            except Gone:
                await self._do(messages.note_gone(job.key, message.message_id))
            except NotSent as error:
                self.outcomes[job.kind, "failed"] += bool(error.status or isinstance(error, Unanswered))
                raise
        if job.kind == ERASED and next_at is None:
            await self._do(messages.forget(job.key))
        return next_at

    async def _send_or_edit(self, draw: Draw, job: Job, message: StoredMessage) -> int | None:
        if message.channel_id is None:
            raise NoAccess("its place is not known yet")
        if not (message.is_reachable or self._token(job.key)):
            raise NoAccess("the bot is not in the server")
        channel = self._client.get_partial_messageable(message.channel_id)
        if message.reply_to:
            return await self._find_reply(job.key, message, channel, message.reply_to)
        if message.message_id is None:
            return await self._send(draw, job, message, channel)
        return await self._edit(draw, job, message, channel.get_partial_message(message.message_id))

    async def _send(
        self, draw: Draw, job: Job, message: StoredMessage, channel: discord.PartialMessageable
    ) -> int | None:
        key, is_in_doubt = job.key, message.unanswered_at is not None
        self._answered_with.pop(key, None)  # it was on the message that this one replaces
        began_at = self._now()
        if is_in_doubt and (found := await self._find_sent(key, message, channel)):
            await self._do(messages.note_sent(key, channel.id, found))
            return began_at  # to edit it
        drawing = None if job.priority is Priority.OLD else await draw(key)
        if drawing is None or not drawing.is_worth_sending:
            return _may_arrive_until(message, began_at)
        parts, now = self._replies.parts(drawing.screen), self._now()
        fingerprints = {*(message.fingerprints or "").split(), fingerprint_of_parts(parts)}
        if not await self._do(messages.note_sending(key, now, " ".join(sorted(fingerprints)))):
            return None
        async with self._noting_a_refusal(key, message, now):
            sent = await self._outgoing.request(
                lambda: channel.send(
                    **parts,
                    files=drawing.screen.files(),
                    allowed_mentions=drawing.pings or discord.AllowedMentions.none(),
                    nonce=cast(str, message.nonce),
                )
            )
        await self._do(messages.note_sent(key, channel.id, sent.id))
        return now if is_in_doubt else drawing.next_at  # the nonce may have returned an earlier try

    async def _find_reply(
        self,
        key: MessageKey,
        message: StoredMessage,
        channel: discord.PartialMessageable,
        interaction_id: int,
    ) -> int | None:
        if found := await find_reply(self._outgoing, channel, interaction_id):
            await self._do(messages.note_sent(key, channel.id, found))
            return self._now()  # to edit it
        if _may_arrive_until(message, self._now()):
            raise NoAccess("its place is not known yet")
        return None

    async def _find_sent(
        self, key: MessageKey, message: StoredMessage, channel: discord.PartialMessageable
    ) -> int | None:
        others = set(await self._do(messages.list_known_ids(key.server_id, channel.id)))
        fingerprints = (message.fingerprints or "").split()

        def is_it(each: discord.Message) -> bool:
            is_ours = each.author == self._client.user and each.interaction_metadata is None
            return is_ours and each.id not in others and fingerprint_of(each) in fingerprints

        since = datetime.fromtimestamp(message.first_sent_at or 0, UTC)
        return await find_in_history(self._outgoing, channel, since, is_it)

    async def _edit(
        self, draw: Draw, job: Job, message: StoredMessage, target: discord.PartialMessage
    ) -> int | None:
        key = job.key
        if (drawing := await draw(key)) is None:
            return None
        if message.unanswered_at is None and self._answered_with.get(key) == drawing.screen:
            return drawing.next_at
        await self._do(messages.note_request(key, now := self._now()))
        async with self._noting_a_refusal(key, message, now), self._writing(key):
            await self._change(key, message, target, drawing)
        self.outcomes[key.kind, "edited"] += 1
        # An earlier edit may still land on top of this one, so the message is edited again once none can.
        again_at = _may_arrive_until(message, now)
        unanswered_at = message.unanswered_at if again_at else None
        await self._do(messages.note_answer(key, now, unanswered_at, is_active=job.priority is Priority.LIVE))
        if drawing.afterwards:
            await drawing.afterwards()
        return min(filter(None, (again_at, drawing.next_at)), default=None)

    @asynccontextmanager
    async def _noting_a_refusal(
        self, key: MessageKey, message: StoredMessage, now: int
    ) -> AsyncIterator[None]:
        """Note that the request of `now` was answered, if Discord plainly did not act on it."""
        try:
            yield
        except NotSent as error:
            if not isinstance(error, Unanswered):
                await self._do(messages.note_answer(key, now, message.unanswered_at))
            raise

    async def _change(
        self, key: MessageKey, message: StoredMessage, target: discord.PartialMessage, drawing: Drawing
    ) -> None:
        request, parts = self._outgoing.request, partial(self._parts_of_an_edit, key, drawing)
        if token := self._token(key):
            with suppress(NoAccess, Gone):
                await request(lambda: token.edit_message(target.id, **parts()))
                return
            self._tokens.pop(key, None)
            if not message.is_reachable:
                raise NoAccess("the token was refused, and the bot is not in the server")
        try:
            await request(lambda: target.edit(**parts()))
        except NoAccess as error:
            if error.code != ARCHIVED_THREAD:
                raise
            thread = cast(
                discord.Thread, await request(lambda: self._client.fetch_channel(target.channel.id))
            )
            await request(lambda: thread.edit(archived=False))
            await request(lambda: target.edit(**parts()))

    def _parts_of_an_edit(self, key: MessageKey, drawing: Drawing) -> dict[str, Any]:
        screen, is_erased = drawing.screen, key.kind == ERASED
        parts = self._replies.parts(screen)
        parts["allowed_mentions"] = drawing.pings or discord.AllowedMentions.none()
        if screen.picture or is_erased:
            parts["attachments"] = screen.files()
        else:
            del parts["embeds"]
        if not (screen.rows or is_erased):
            del parts["view"]
        return parts

    async def _delete(self, job: Job) -> None:
        message = await self._do(messages.see_message(job.key))
        if message and message.channel_id and not message.is_gone:
            target = self._client.get_partial_messageable(message.channel_id).get_partial_message(job.item_id)
            with suppress(Gone):
                await self._outgoing.request(target.delete)
        await self._do(messages.forget(job.key))

    def _token(self, key: MessageKey) -> discord.Webhook | None:
        webhook, until = self._tokens.get(key, (None, 0.0))
        return webhook if asyncio.get_running_loop().time() < until else None

    def _now(self) -> int:
        return int(self._clock().timestamp())


def _may_arrive_until(message: StoredMessage, now: int) -> int | None:
    """Return the time by which an unanswered request will have arrived or be lost, if that is to come."""
    if message.unanswered_at is not None and 0 <= now - message.unanswered_at < LATEST_ARRIVAL:
        return message.unanswered_at + LATEST_ARRIVAL
    return None
