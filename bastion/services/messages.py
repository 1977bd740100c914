"""The public messages that the bot keeps up to date. This knows where they are, never what they say.

A feature `add`s a message or has the bot `send` one, records whom it names, and asks to `refresh` it when
there is news. Hiding, leaving and deletion refresh every message that names the player.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from bastion.core.bot_command import bot_command
from bastion.core.changes import Change
from bastion.core.command import AdminCommand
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
from bastion.services import jobs
from data import messages
from data.database import Session
from data.jobs import Blocked as Blocked
from data.jobs import NewJob, Priority, blocked
from data.messages import ERASED as ERASED
from data.messages import REPLACED as REPLACED
from data.messages import Found
from data.messages import MessageKey as MessageKey
from data.messages import StoredMessage as StoredMessage

_OLD_AFTER = 2 * 86400  # seconds without news of its own
_UNSENT_GATHERS = 30  # seconds, so that a message that is gathering news is not hurried out


@dataclass(frozen=True, slots=True)
class MessageLocated(Event):
    key: MessageKey


@dataclass(frozen=True, slots=True)
class MessageGone(Event):
    """Someone has deleted the message, or its channel."""

    key: MessageKey


async def add(change: Change, key: MessageKey, naming: Iterable[int] = ()) -> None:
    """Keep a message that the caller sends, and will `locate`."""
    await messages.add(change.db, key)
    await messages.add_names(change.db, key, naming)


async def send(
    change: Change,
    key: MessageKey,
    channel_id: int,
    naming: Iterable[int] = (),
    *,
    gather_seconds: int = 0,
    replace: bool = False,
) -> None:
    """Have the bot send a message once, and keep it. With `replace`, one that has been sent is sent anew."""
    await messages.add(change.db, key)
    stored = await messages.get(change.db, key)
    assert stored is not None
    is_new = stored.message_id is None and stored.nonce is None
    if is_new or (replace and (stored.message_id or stored.is_gone)):
        await messages.set_to_send(change.db, key, channel_id, jobs.now_in(change))
        if stored.channel_id and stored.message_id and not stored.is_gone:
            await delete(change, key.server_id, stored.channel_id, stored.message_id)
    if replace:
        await jobs.retry_now(change, key.server_id, key)
    await refresh(change, key, naming, gather_seconds=gather_seconds)


async def refresh(
    change: Change, key: MessageKey, naming: Iterable[int] = (), *, gather_seconds: int = 0
) -> None:
    """Have a message redrawn, with one edit for all the news of so many seconds."""
    await messages.add_names(change.db, key, naming)
    await jobs.add(change, key, gather_seconds=gather_seconds, priority=Priority.LIVE)


async def refresh_all(change: Change, found: Iterable[Found], gather_seconds: int = 0) -> None:
    """Have many messages redrawn, the recent ones first."""
    now = jobs.now_in(change)

    def job_for(message: Found) -> NewJob:
        is_recent = (message.active_at or 0) > now - _OLD_AFTER
        seconds = max(gather_seconds, _UNSENT_GATHERS if message.is_unsent else 0)
        return NewJob(message.key, now + seconds, Priority.TODAY if is_recent else Priority.OLD, seconds)

    await jobs.add_all(change, [job_for(each) for each in found])


async def locate(change: Change, key: MessageKey, channel_id: int, message_id: int) -> None:
    """Note where a message is."""
    if await messages.locate(change.db, key, channel_id, message_id, jobs.now_in(change)):
        await change.publish(MessageLocated(key))
    await jobs.retry_now(change, key.server_id, key)  # there may have been news while it was on its way


async def delete(change: Change, server_id: int, channel_id: int, message_id: int) -> None:
    """Have the bot delete one of its messages."""
    await add(change, key := MessageKey(REPLACED, server_id, message_id))
    await locate(change, key, channel_id, message_id)
    await refresh(change, key)


async def place_of(db: Session, key: MessageKey) -> tuple[int, int] | None:
    """Return a message's channel and id, or None if it has not been sent or is gone."""
    stored = await messages.get(db, key)
    if stored and stored.channel_id and stored.message_id and not stored.is_gone:
        return stored.channel_id, stored.message_id
    return None


async def on_event(change: Change, event: Event) -> None:
    match event:
        case (
            PlayerHidden(player_id, server_id)
            | PlayerLeft(player_id, server_id)
            | PlayerJoined(player_id, server_id)
        ):
            await refresh_all(change, await messages.naming(change.db, player_id, server_id))
        case PlayerDeleted(player_id) | SettingChanged(player_id, "rankings"):
            await refresh_all(change, await messages.naming(change.db, player_id))
        case ServerDeleted(server_id):
            await refresh_all(change, await messages.forget_server(change.db, server_id))


class SeeBlocked(AdminCommand[list[Blocked]]):
    """List what Discord refuses the bot in this server until an admin acts."""

    async def apply(self, context: Context, server_id: int) -> list[Blocked]:
        return await blocked(context.db, server_id)


@bot_command
async def see_message(context: Context, key: MessageKey) -> StoredMessage | None:
    return await messages.get(context.db, key)


@bot_command
async def list_known_ids(context: Context, server_id: int, channel_id: int) -> list[int]:
    return await messages.ids_in_channel(context.db, server_id, channel_id)


@bot_command
async def note_sent(
    context: Context, key: MessageKey, channel_id: int, message_id: int, *, unless_known: bool = False
) -> None:
    if unless_known and await place_of(context.db, key):
        return
    async with context.changes.begin(key.server_id) as change:
        await locate(change, key, channel_id, message_id)


@bot_command
async def note_sending(context: Context, key: MessageKey, at: int, fingerprints: str) -> bool:
    return await messages.note_sending(context.db, key, at, fingerprints)


@bot_command
async def note_replying(context: Context, key: MessageKey, channel_id: int, interaction_id: int) -> None:
    await messages.note_replying(context.db, key, channel_id, interaction_id, context.now)


@bot_command
async def note_request(context: Context, key: MessageKey, at: int) -> None:
    await messages.note_request(context.db, key, at)


@bot_command
async def note_answer(
    context: Context, key: MessageKey, asked_at: int, unanswered_at: int | None, *, is_active: bool = False
) -> None:
    """Note that the request of `asked_at` was answered. An earlier one may still be unanswered."""
    await messages.note_answer(context.db, key, asked_at, unanswered_at, context.now if is_active else None)


@bot_command
async def note_in_doubt(context: Context, key: MessageKey, *, is_unanswered: bool) -> None:
    """Have a message redrawn, since an answer to a click may have left it out of date."""
    async with context.changes.begin(key.server_id) as change:
        if is_unanswered:
            await messages.note_request(change.db, key, context.now)
        await refresh(change, key)


@bot_command
async def note_gone(context: Context, key: MessageKey, message_id: int | None) -> None:
    async with context.changes.begin(key.server_id) as change:
        if await messages.set_gone(change.db, key, message_id):
            await change.publish(MessageGone(key))


@bot_command
async def note_channel_gone(context: Context, server_id: int, channel_id: int) -> None:
    async with context.change(server_id) as change:
        for key in await messages.set_channel_gone(change.db, server_id, channel_id):
            await change.publish(MessageGone(key))


@bot_command
async def forget(context: Context, key: MessageKey) -> None:
    await messages.drop(context.db, key)
