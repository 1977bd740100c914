"""Finding a message that the bot may have sent, when Discord's answer was lost."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

import discord

from cogs.kit.outgoing import Outgoing

_PAGE = 100
_CLOCK_SKEW = timedelta(minutes=10)


async def find_in_history(
    outgoing: Outgoing,
    channel: discord.abc.Messageable,
    since: datetime,
    is_it: Callable[[discord.Message], bool],
) -> int | None:
    """Return the id of the newest message that `is_it`, looking back at least as far as `since`."""
    before: discord.Message | None = None

    async def read_page() -> list[discord.Message]:
        return [message async for message in channel.history(limit=_PAGE, before=before)]

    while True:
        page = await outgoing.request(read_page)
        if found := next(filter(is_it, page), None):
            return found.id
        if len(page) < _PAGE or page[-1].created_at < since - _CLOCK_SKEW:
            return None
        before = page[-1]


async def find_reply(outgoing: Outgoing, channel: discord.abc.Messageable, interaction_id: int) -> int | None:
    """Return the id of the public reply to an interaction, which is among the first messages after it."""

    async def read_page() -> list[discord.Message]:
        return [each async for each in channel.history(limit=_PAGE, after=discord.Object(interaction_id))]

    page = await outgoing.request(read_page)
    return next(
        (
            each.id
            for each in page
            if each.interaction_metadata and each.interaction_metadata.id == interaction_id
        ),
        None,
    )


def fingerprint_of_parts(parts: dict[str, Any]) -> str:
    """Return the fingerprint that a message sent with these parts will have."""
    rows = parts["view"].to_components()
    return _fingerprint(
        parts["content"], [each.get("custom_id") for row in rows for each in row["components"]]
    )


def fingerprint_of(message: discord.Message) -> str:
    """Return a hash of a message's text and of its controls' ids."""
    return _fingerprint(message.content, list(control_ids(message)))


def control_ids(message: discord.Message) -> Iterator[str | None]:
    return (control.custom_id for row in message.components for control in getattr(row, "children", ()))


def _fingerprint(content: str | None, ids: list[str | None]) -> str:
    return sha256(repr([(content or "").split(), ids]).encode()).hexdigest()[:16]
