"""Which public messages are out of date, and when to try each again. It never knows what they say.

A feature `add`s a message, records whom it names, and `mark`s it when there is news. Hiding, leaving and
deletion mark every message that names the player. A feature can also `queue` a message for the bot to send.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bastion.core.changes import Change
from bastion.core.command import BotCommand
from bastion.core.context import Context
from bastion.core.events import (
    Event,
    PlayerDeleted,
    PlayerHidden,
    PlayerJoined,
    PlayerLeft,
    ServerDeleted,
    SettingChanged,
)
from data import outbox
from data.outbox import ERASED as ERASED
from data.outbox import REPLACED as REPLACED
from data.outbox import Claim as Claim
from data.outbox import MessageKey as MessageKey
from data.outbox import Pending

TOKEN_SECONDS = 14 * 60  # for which an interaction's token can still edit its message
_FIRST_RETRY, _LONGEST_RETRY = 25, 3600
_EDITED_ONCE = (ERASED, REPLACED)


@dataclass(frozen=True, slots=True)
class MessagesOutdated(Event):
    kind: str


async def announce(change: Change, kinds: Iterable[str]) -> None:
    for kind in kinds:
        await change.publish(MessagesOutdated(kind))


async def add(change: Change, key: MessageKey, naming: Iterable[int] = ()) -> None:
    await outbox.add(change.db, key)
    await outbox.add_names(change.db, key, naming)


async def queue(change: Change, key: MessageKey, channel_id: int, naming: Iterable[int]) -> None:
    await outbox.queue(change.db, key, channel_id)
    await mark(change, key, naming)


async def mark(
    change: Change, key: MessageKey, naming: Iterable[int] = (), *, even_if_refused: bool = False
) -> None:
    await outbox.add_names(change.db, key, naming)
    await announce(change, await outbox.mark(change.db, key, even_if_refused=even_if_refused))


async def locate(change: Change, key: MessageKey, channel_id: int, message_id: int) -> None:
    await outbox.locate(change.db, key, channel_id, message_id, int(change.now.timestamp()))
    await announce(change, [key.kind])  # there may have been news while it was on its way


async def delete(change: Change, server_id: int, channel_id: int, message_id: int) -> None:
    await add(change, key := MessageKey(REPLACED, server_id, message_id))
    await locate(change, key, channel_id, message_id)
    await mark(change, key)


async def on_event(change: Change, event: Event) -> None:
    match event:
        case (
            PlayerHidden(player_id, server_id)
            | PlayerLeft(player_id, server_id)
            | PlayerJoined(player_id, server_id)
        ):
            await announce(change, await outbox.mark_naming(change.db, player_id, server_id))
        case PlayerDeleted(player_id) | SettingChanged(player_id, "rankings"):
            await announce(change, await outbox.mark_naming(change.db, player_id, None))
        case ServerDeleted(server_id):
            await outbox.forget_server(change.db, server_id)
            await announce(change, [ERASED])


@dataclass(frozen=True)
class MessageSent(BotCommand[None]):
    key: MessageKey
    channel_id: int
    message_id: int
    unless_known: bool = False

    async def run(self, context: Context) -> None:
        if self.unless_known and await outbox.is_located(context.db, self.key):
            return
        async with context.change(self.key.server_id) as change:
            await locate(change, self.key, self.channel_id, self.message_id)


@dataclass(frozen=True)
class PendingEdits(BotCommand[list[Pending]]):
    kind: str

    async def run(self, context: Context) -> list[Pending]:
        found = await outbox.pending(
            context.db.reports, self.kind, context.now - TOKEN_SECONDS, context.now + _LONGEST_RETRY
        )
        # No wait is longer than the longest retry, unless the clock has been set back.
        return [
            each._replace(due_at=0) if each.due_at > context.now + _LONGEST_RETRY else each for each in found
        ]


@dataclass(frozen=True)
class BeginEdit(BotCommand[Claim | None]):
    """The mark stays until `EditDone`, so an edit that a crash cuts short is made again."""

    key: MessageKey

    async def run(self, context: Context) -> Claim | None:
        return await outbox.claim(context.db, self.key)


@dataclass(frozen=True)
class EditDone(BotCommand[None]):
    key: MessageKey
    claim: Claim
    next_at: int | None = None  # when it will be out of date even without news

    async def run(self, context: Context) -> None:
        if self.key.kind in _EDITED_ONCE:
            await outbox.drop(context.db, self.key)
        else:
            await outbox.finish(context.db, self.key, self.claim.changes, self.next_at)


@dataclass(frozen=True)
class EditFailed(BotCommand[None]):
    key: MessageKey
    claim: Claim
    is_final: bool  # Discord refused it, so another try would only count toward a ban

    async def run(self, context: Context) -> None:
        if self.is_final:
            await (outbox.drop if self.key.kind in _EDITED_ONCE else outbox.refuse)(context.db, self.key)
        else:
            wait = min(_FIRST_RETRY << min(self.claim.failures, 10), _LONGEST_RETRY)
            await outbox.put_off(context.db, self.key, context.now + wait)
