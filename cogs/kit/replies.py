"""Answering an interaction with a Screen, however far the answer has already got."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import aiohttp
import discord
from discord import Interaction, InteractionResponseType

from cogs.kit.screen import Screen, legible

CONNECTION_ERRORS = (aiohttp.ClientError, ConnectionError)
# Left alone, discord.py waits five minutes on a hung connection, and for as long as any 429 asks.
SECONDS_A_REQUEST = 10
_ALREADY_ANSWERED = 40060
_COMMAND = re.compile(r"(?<![\w`</])/([a-z]+)\b")
_THINKING = "thinking in private"
_ON_ANSWERING = "on answering"


class _TooSlow(ConnectionError):
    pass


class Replies:
    def __init__(self) -> None:
        self.command_ids: dict[str, int] = {}  # filled once Discord has given them

    async def defer(self, interaction: Interaction, *, in_place: bool = False, private: bool = True) -> None:
        """Buy time before a wait. Finish with `update` if in place, and with `send` if not."""
        if interaction.response.is_done():
            return
        if in_place and interaction.message:
            await _answer(
                interaction, InteractionResponseType.deferred_message_update, interaction.response.defer
            )
            return
        interaction.extras[_THINKING] = private
        await _answer(
            interaction,
            InteractionResponseType.deferred_channel_message,
            lambda: interaction.response.defer(thinking=True, ephemeral=private),
        )

    async def say(self, interaction: Interaction, words: str) -> None:
        """A private note."""
        await self.send(interaction, Screen(content=words))

    async def send(self, interaction: Interaction, screen: Screen) -> None:
        """Show the screen as a new message."""
        if not interaction.response.is_done():
            await _answer(
                interaction,
                InteractionResponseType.channel_message,
                lambda: interaction.response.send_message(
                    **self.parts(screen), files=screen.files(), ephemeral=screen.private
                ),
            )
            return
        if _THINKING in interaction.extras:
            if interaction.extras.pop(_THINKING) or not screen.private:
                await self._edit_original(interaction, screen)
                return
            # The "thinking" message is public, and cannot be made private.
            with suppress(discord.NotFound):
                await _once(interaction.delete_original_response)
        # A second try can show a message twice, which is better than never only if nobody else sees it.
        await (_twice_if_reset if screen.private else _once)(
            lambda: interaction.followup.send(
                **self.parts(screen), files=screen.files(), ephemeral=screen.private
            )
        )

    async def update(self, interaction: Interaction, screen: Screen) -> None:
        """Show the screen in place of the message that was clicked, if there is one and that is safe."""
        if not self.can_update(interaction, screen):
            await self.send(interaction, screen)
        elif interaction.response.is_done():
            await self._edit_original(interaction, screen)
        else:
            await _answer(
                interaction,
                InteractionResponseType.message_update,
                lambda: interaction.response.edit_message(**self.parts(screen), attachments=screen.files()),
            )

    def can_update(self, interaction: Interaction, screen: Screen) -> bool:
        if interaction.message is None or _THINKING in interaction.extras:
            return False
        return screen.fit_for_public or interaction.message.flags.ephemeral

    def parts(self, screen: Screen) -> dict[str, Any]:
        content = screen.content and legible(self.link_commands(screen.content))
        return {"content": content, "embeds": screen.embeds(), "view": screen.view()}

    def link_commands(self, text: str) -> str:
        """Make each /command one that can be clicked."""
        ids = self.command_ids
        return _COMMAND.sub(lambda name: f"<{name[0]}:{ids[name[1]]}>" if name[1] in ids else name[0], text)

    async def _edit_original(self, interaction: Interaction, screen: Screen) -> None:
        await _twice_if_reset(
            lambda: interaction.edit_original_response(**self.parts(screen), attachments=screen.files())
        )


@contextmanager
def until_answering(interaction: Interaction, then: Callable[[], None], seconds: float) -> Iterator[None]:
    """Call `then` once: as the first response sets off, after `seconds`, or on leaving."""
    interaction.extras[_ON_ANSWERING] = then
    timer = asyncio.get_running_loop().call_later(seconds, _note_answering, interaction)
    try:
        yield
    finally:
        timer.cancel()
        _note_answering(interaction)


def _note_answering(interaction: Interaction) -> None:
    if then := interaction.extras.pop(_ON_ANSWERING, None):
        then()


async def _answer(
    interaction: Interaction, kind: InteractionResponseType, request: Callable[[], Awaitable[object]]
) -> None:
    _note_answering(interaction)
    try:
        await _twice_if_reset(request)
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:
            raise
        # An earlier try arrived after all, and discord.py has no public way to be told so.
        interaction.response._response_type = kind


async def _twice_if_reset(request: Callable[[], Awaitable[object]]) -> None:
    """discord.py does not retry a reset connection on Linux."""
    try:
        await _once(request)
    except _TooSlow:
        raise
    except CONNECTION_ERRORS:
        await _once(request)


async def _once(request: Callable[[], Awaitable[object]]) -> None:
    try:
        async with asyncio.timeout(SECONDS_A_REQUEST):
            await request()
    except TimeoutError:
        raise _TooSlow("Discord did not take it in time.") from None
