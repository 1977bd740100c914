"""The one place where an interaction's errors become words."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable

import discord
from discord import Interaction

from bastion.engine.errors import MoveError
from bastion.play.errors import IsTodaysDaily, Refused
from bastion.play.game import NotYourGame, StaleBoard
from cogs.kit.boards import Boards
from cogs.kit.replies import CONNECTION_ERRORS, Replies
from cogs.screens.look import Look
from cogs.screens.notes import not_yours
from data.errors import DatabaseBusy, DiskFull

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

# Past this many at once, answers would miss Discord's deadline anyway. Dropping the rest unread
# keeps the queue short, so the bot is prompt again as soon as the rush is over.
MOST_UNANSWERED = 400
# Deferred work has no such deadline, and must not crowd out taps. This only bounds its memory.
_MOST_IN_FLIGHT = 2000
_UNKNOWN_INTERACTION = 10062


class Boundary:
    def __init__(self, replies: Replies, boards: Boards) -> None:
        self._replies, self._boards = replies, boards
        self._in_flight: dict[asyncio.Task[object] | None, Interaction] = {}
        self._stopping = False
        self._dropped = 0

    async def run(self, interaction: Interaction, work: Work) -> None:
        if self._is_full():
            self._dropped += 1
            return
        if self._dropped and len(self._in_flight) < MOST_UNANSWERED // 4:
            log.warning("Overloaded: dropped %d interactions, none of which changed anything.", self._dropped)
            self._dropped = 0
        task = asyncio.current_task()
        self._in_flight[task] = interaction
        try:
            await self._explain_failure(interaction, work)
        except (discord.HTTPException, *CONNECTION_ERRORS) as error:
            # What was saved is safe, and the next click draws it.
            late = isinstance(error, discord.HTTPException) and error.code == _UNKNOWN_INTERACTION
            log.warning("An answer %s", "came too late for Discord." if late else f"did not arrive: {error}")
        finally:
            del self._in_flight[task]

    async def drain(self, seconds: float) -> None:
        """Take no more work, and give what is in flight time to finish."""
        self._stopping = True
        if tasks := [task for task in self._in_flight if task]:
            await asyncio.wait(tasks, timeout=seconds)

    def _is_full(self) -> bool:
        if len(self._in_flight) < MOST_UNANSWERED:
            return False
        unanswered = sum(not interaction.response.is_done() for interaction in self._in_flight.values())
        return unanswered >= MOST_UNANSWERED or len(self._in_flight) >= _MOST_IN_FLIGHT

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
