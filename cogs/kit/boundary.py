"""The one place where an interaction's errors become words."""

import asyncio
import logging
import secrets
import time
from collections.abc import Awaitable, Callable

import discord
from discord import Interaction

from bastion.engine.errors import MoveError
from bastion.play.errors import IsTodaysDaily, Refused
from bastion.play.game import NotYourGame, StaleBoard
from cogs.kit.boards import Boards
from cogs.kit.replies import CONNECTION_ERRORS, Replies, until_answering
from cogs.screens.look import Look
from cogs.screens.notes import not_yours
from data.errors import DatabaseBusy, DiskFull

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

# Only so many are worked on at once, so that whatever is begun is answered within Discord's 3 s.
# The rest queue. One that has queued too long is dropped unread, since even a refusal costs half a tap.
AT_WORK = 32
SECONDS_IN_QUEUE = 1.6
SECONDS_IN_PLACE = 0.3  # work that takes longer is waiting for a lock or a solver, so others may start
_MOST_QUEUED = 500  # more could not be reached in time, and would only burden the garbage collector
_MOST_IN_FLIGHT = 2000  # with deferred work, and answers on their way
_SECONDS_BETWEEN_WARNINGS = 60
_UNKNOWN_INTERACTION = 10062


class Boundary:
    def __init__(self, replies: Replies, boards: Boards) -> None:
        self._replies, self._boards = replies, boards
        self._in_flight: set[asyncio.Task[object] | None] = set()
        self._places = asyncio.Semaphore(AT_WORK)
        self._stopping = False
        self._queued = self._dropped = 0
        self._warned_at = float("-inf")

    async def run(self, interaction: Interaction, work: Work) -> None:
        if self._queued >= _MOST_QUEUED or len(self._in_flight) >= _MOST_IN_FLIGHT:
            self._drop()
            return
        task, arrived = asyncio.current_task(), time.monotonic()
        self._in_flight.add(task)
        try:
            await self._wait_for_place()
            with until_answering(interaction, self._places.release, SECONDS_IN_PLACE):
                if time.monotonic() - arrived > SECONDS_IN_QUEUE:
                    self._drop()
                else:
                    await self._explain_failure(interaction, work)
        except (discord.HTTPException, *CONNECTION_ERRORS) as error:
            # What was saved is safe, and the next click draws it.
            late = isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_INTERACTION
            log.warning("An answer %s", "came too late for Discord." if late else f"did not arrive: {error}")
        finally:
            self._in_flight.discard(task)

    async def drain(self, seconds: float) -> None:
        """Take no more work, and give what is in flight time to finish."""
        self._stopping = True
        if tasks := [task for task in self._in_flight if task]:
            await asyncio.wait(tasks, timeout=seconds)

    async def _wait_for_place(self) -> None:
        self._queued += 1
        try:
            await self._places.acquire()
        finally:
            self._queued -= 1

    def _drop(self) -> None:
        self._dropped += 1
        if time.monotonic() - self._warned_at > _SECONDS_BETWEEN_WARNINGS:
            self._warned_at = time.monotonic()
            log.warning("Overloaded: dropping interactions unread (%d since the start).", self._dropped)

    async def _explain_failure(self, interaction: Interaction, work: Work) -> None:
        try:
            if self._stopping:
                raise Refused("I'm restarting. Try again in a few seconds.")
            await self._redirect(interaction, work)
            return
        except (Refused, MoveError) as refusal:
            words = str(refusal)
        except DatabaseBusy as error:
            log.warning("The database is busy: %s", error)
            words = "My database is busy, so that wasn't saved. Nothing is lost: try again in a moment."
        except DiskFull as error:
            log.error("The database cannot be written (%s). Free some disk space.", error)
            words = "My disk is full, so that wasn't saved. Your game is as it was: try again later."
        except Exception as error:
            if _is_discords_trouble(error):
                raise
            reference = secrets.token_hex(3)
            log.exception("Unexpected error, reference %s", reference)
            words = f"Something went wrong (reference `{reference}`). Bring your game back with /board."
        await self._replies.say(interaction, words)

    async def _redirect(self, interaction: Interaction, work: Work) -> None:
        """Some requests are answered with another screen than the one that was asked for."""
        try:
            await work()
        except StaleBoard as stale:
            note = "This board had changed. Here it is as it stands."
            await self._boards.show(interaction, stale.game, Look(note=note))
        except NotYourGame as other:
            await self._replies.send(interaction, not_yours(other.public_deal))
        except IsTodaysDaily:
            await self._boards.open_daily(
                interaction, Look(note="That deal is today's daily, so here it is.")
            )


def _is_discords_trouble(error: Exception) -> bool:
    """A 400 is our own mistake, and is reported as one."""
    return isinstance(error, CONNECTION_ERRORS) or (
        isinstance(error, discord.HTTPException) and error.status != 400
    )
