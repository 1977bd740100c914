"""The one place where an interaction's errors become words."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Awaitable, Callable

import discord
from discord import Interaction

from bastion.core.refusals import Refusal
from bastion.words import _, language_for, speaking
from cogs.kit.dispatcher import Dispatcher
from cogs.kit.replies import CONNECTION_ERRORS, Replies

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

# Only so many are worked on at once, so that whatever is begun is answered within Discord's 3 s.
# The rest queue. One that has queued too long is dropped unread, since even a refusal costs half a tap.
AT_WORK = 32
SECONDS_IN_QUEUE = 1.6
# Work that takes longer is waiting for a lock or a solver, so others may start. Even if all of it waits,
# a rush of 200 gets through the queue in time.
SECONDS_IN_PLACE = 0.2
SECONDS_TO_RESPOND = 2.2  # from arrival, however the time went. Then the answer is deferred
_MOST_QUEUED = 500  # more could not be reached in time, and would only burden the garbage collector
_MOST_IN_FLIGHT = 2000  # with deferred work, and answers on their way
_SECONDS_BETWEEN_WARNINGS = 60
_UNKNOWN_INTERACTION = 10062


class CannotDo(Exception):
    """Something in Discord is in the way, such as a channel's permissions. The text is for the player."""


class Boundary:
    def __init__(self, replies: Replies, dispatcher: Dispatcher) -> None:
        self._replies, self._dispatcher = replies, dispatcher
        self.outcomes = Counter[str]()
        self._in_flight: set[asyncio.Task[object] | None] = set()
        self._slots = asyncio.Semaphore(AT_WORK)
        self._stopping = False
        self.queued = 0
        self._warned_at = float("-inf")

    async def run(self, interaction: Interaction, work: Work) -> None:
        if self.queued >= _MOST_QUEUED or len(self._in_flight) >= _MOST_IN_FLIGHT:
            self._drop()
            return
        task, arrived = asyncio.current_task(), time.monotonic()
        self._in_flight.add(task)
        try:
            await self._wait_for_slot()
            waited = time.monotonic() - arrived
            with (
                self._replies.in_time(
                    interaction, self._slots.release, SECONDS_IN_PLACE, SECONDS_TO_RESPOND - waited
                ),
                speaking(language_for(interaction.locale)),
            ):
                if waited > SECONDS_IN_QUEUE:
                    self._drop()
                else:
                    outcome = await self._explain_failure(interaction, work)
                    self.outcomes[outcome] += 1
        except (discord.HTTPException, *CONNECTION_ERRORS) as error:
            # What was saved is safe, and the next click draws it.
            late = isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_INTERACTION
            self.outcomes["late" if late else "lost"] += 1
            log.warning("An answer %s", "came too late for Discord." if late else f"did not arrive: {error}")
        finally:
            self._in_flight.discard(task)

    async def drain(self, seconds: float) -> None:
        """Take no more work, and give what is in flight time to finish."""
        self._stopping = True
        if tasks := [task for task in self._in_flight if task]:
            await asyncio.wait(tasks, timeout=seconds)

    async def _wait_for_slot(self) -> None:
        self.queued += 1
        try:
            await self._slots.acquire()
        finally:
            self.queued -= 1

    def _drop(self) -> None:
        self.outcomes["dropped"] += 1
        if time.monotonic() - self._warned_at > _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = time.monotonic()
            log.warning(
                "Overloaded: dropping interactions unread (%d since the start).", self.outcomes["dropped"]
            )

    async def _explain_failure(self, interaction: Interaction, work: Work) -> str:
        """Do the work, tell the player of any failure, and return the outcome's label for the metrics."""
        if self._stopping:
            await self._replies.say(interaction, _("I'm restarting. Try again in a few seconds."))
            return "stopping"
        try:
            try:
                await work()
                return "ok"
            except Refusal as refusal:
                await self._dispatcher.explain(interaction, refusal)
                return refusal.code.value
        except CannotDo as reason:
            outcome, words = "cannot_do", str(reason)
        except Exception as error:
            if _is_discord_failure(error):
                raise
            reference = secrets.token_hex(3)
            log.exception("Unexpected error, reference %s", reference)
            outcome = "error"
            words = _(
                "Something went wrong (reference `{code}`). Bring your game back with /board.", code=reference
            )
        await self._replies.say(interaction, words)
        return outcome


def _is_discord_failure(error: Exception) -> bool:
    """Tell whether Discord or the network failed. A 400 is our own mistake."""
    return isinstance(error, CONNECTION_ERRORS) or (
        isinstance(error, discord.HTTPException) and error.status != 400
    )
