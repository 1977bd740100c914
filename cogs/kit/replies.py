"""Answering an interaction with a Screen, however far the answer has already got."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import discord
from discord import Interaction

from cogs.kit.screen import Screen, as_content

Answer = TypeVar("Answer")

CONNECTION_ERRORS = (aiohttp.ClientError, ConnectionError)
# Left alone, discord.py waits five minutes on a hung connection, and for as long as any 429 asks.
SECONDS_A_REQUEST = 10
_ALREADY_ANSWERED = 40060
_COMMAND = re.compile(r"(?<![\w`</])/([a-z]+)\b")


class _TooSlow(ConnectionError):
    pass


@dataclass(slots=True)
class Progress:
    """How far an interaction's answer has got."""

    anew: bool = False  # it must leave the clicked message as it is
    has_responded: bool = False
    was_answered_unnoticed: bool = False  # a try that seemed to fail arrived, and discord.py does not know
    release_slot: Callable[[], None] | None = None
    deferring: asyncio.Task[None] | None = None
    thinking_in_private: bool | None = None  # None unless a "thinking" message is waiting to be filled


def progress(interaction: Interaction) -> Progress:
    if (known := interaction.extras.get(Progress)) is None:
        known = interaction.extras[Progress] = Progress()
    return known


class Replies:
    def __init__(self) -> None:
        self.command_ids: dict[str, int] = {}  # filled once Discord has given them

    async def defer(self, interaction: Interaction, in_public: bool = False) -> None:
        """Acknowledge the interaction, so that its answer may come later."""
        if progress(interaction).has_responded:
            return
        if interaction.message and not progress(interaction).anew:
            await _answer(interaction, interaction.response.defer)
            return
        progress(interaction).thinking_in_private = not in_public
        await _answer(
            interaction,
            lambda: interaction.response.defer(thinking=True, ephemeral=not in_public),
        )

    async def say(self, interaction: Interaction, words: str) -> None:
        """Send a private note."""
        await self.send(interaction, Screen(content=words))

    async def show(self, interaction: Interaction, screen: Screen) -> None:
        """Replace the clicked message, if there is one and that is safe. Otherwise send a new one."""
        # In a rush, this lets every ready board be drawn before any is sent. That suits the CPU's caches.
        await asyncio.sleep(0)
        await _wait_for_deferral(interaction)
        clicked = None if progress(interaction).anew else interaction.message
        if clicked is None or (screen.private and not clicked.flags.ephemeral):
            await self.send(interaction, screen)
        elif _is_answered(interaction):
            await self._edit_original(interaction, screen)
        else:
            await _answer(
                interaction,
                lambda: interaction.response.edit_message(**self.parts(screen), attachments=screen.files()),
            )

    async def send(self, interaction: Interaction, screen: Screen) -> discord.Message | None:
        """Send a new message, and return it if Discord's answer has it."""
        await _wait_for_deferral(interaction)
        if not _is_answered(interaction):
            answer = await _answer(
                interaction,
                lambda: interaction.response.send_message(
                    **self.parts(screen), files=screen.files(), ephemeral=screen.private
                ),
            )
            return answer.resource if answer and isinstance(answer.resource, discord.Message) else None
        state = progress(interaction)
        in_private, state.thinking_in_private = state.thinking_in_private, None
        if in_private is not None:
            if in_private or not screen.private:
                return await self._edit_original(interaction, screen)
            # The "thinking" message is public, and cannot be made private.
            with suppress(discord.NotFound):
                await _once(interaction.delete_original_response)
        # A second try can show a message twice, which is better than never only if nobody else sees it.
        return await (_twice_if_reset if screen.private else _once)(
            lambda: interaction.followup.send(
                **self.parts(screen), files=screen.files(), ephemeral=screen.private, wait=True
            )
        )

    async def reword(self, interaction: Interaction, words: str) -> None:
        """Change the clicked message's words alone. An update would drop its picture; an edit keeps it."""
        await self.defer(interaction)
        await _wait_for_deferral(interaction)
        content = as_content(self.link_commands(words))
        await _twice_if_reset(lambda: interaction.edit_original_response(content=content))

    def stays_private(self, interaction: Interaction) -> bool:
        """Tell whether even a public screen would be shown to the player alone."""
        if interaction.message and not progress(interaction).anew:
            return interaction.message.flags.ephemeral
        return bool(progress(interaction).thinking_in_private)

    def parts(self, screen: Screen) -> dict[str, Any]:
        content = screen.content and as_content(self.link_commands(screen.content))
        return {"content": content, "embeds": screen.embeds(), "view": screen.view()}

    def link_commands(self, text: str) -> str:
        """Make each /command one that can be clicked."""
        ids = self.command_ids
        return _COMMAND.sub(lambda name: f"<{name[0]}:{ids[name[1]]}>" if name[1] in ids else name[0], text)

    @contextmanager
    def in_time(
        self, interaction: Interaction, release_slot: Callable[[], None], after: float, deadline: float
    ) -> Iterator[None]:
        """Send a first response within `deadline` seconds, whatever the waits inside add up to.

        `release_slot` is called once: as that response is sent, `after` some seconds, or on leaving.
        """
        loop, state = asyncio.get_running_loop(), progress(interaction)
        state.release_slot = release_slot

        def is_slow() -> None:
            _release_slot(state)
            timers.append(loop.call_later(deadline - min(after, deadline), is_late))

        def is_late() -> None:
            if not state.has_responded:
                state.deferring = loop.create_task(self._defer_quietly(interaction))

        timers = [loop.call_later(min(after, deadline), is_slow)]
        try:
            yield
        finally:
            timers[-1].cancel()
            _release_slot(state)

    async def _defer_quietly(self, interaction: Interaction) -> None:
        with suppress(discord.HTTPException, *CONNECTION_ERRORS):  # the answer itself will meet it again
            await self.defer(interaction)

    async def _edit_original(self, interaction: Interaction, screen: Screen) -> discord.Message:
        return await _twice_if_reset(
            lambda: interaction.edit_original_response(**self.parts(screen), attachments=screen.files())
        )


def _release_slot(state: Progress) -> None:
    then, state.release_slot = state.release_slot, None
    if then:
        then()


def _is_answered(interaction: Interaction) -> bool:
    return interaction.response.is_done() or progress(interaction).was_answered_unnoticed


async def _wait_for_deferral(interaction: Interaction) -> None:
    if deferring := progress(interaction).deferring:
        await deferring


async def _answer(interaction: Interaction, request: Callable[[], Awaitable[Answer]]) -> Answer | None:
    progress(interaction).has_responded = True
    _release_slot(progress(interaction))
    try:
        return await _twice_if_reset(request)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
    progress(interaction).was_answered_unnoticed = True
    return None


async def _twice_if_reset(request: Callable[[], Awaitable[Answer]]) -> Answer:
    """Retry once after a reset connection, which discord.py does not do on Linux."""
    try:
        return await _once(request)
    except _TooSlow:
        raise
    except CONNECTION_ERRORS:
        return await _once(request)


async def _once(request: Callable[[], Awaitable[Answer]]) -> Answer:
    try:
        async with asyncio.timeout(SECONDS_A_REQUEST):
            return await request()
    except TimeoutError:
        raise _TooSlow("Discord did not take it in time.") from None
