"""One command's stay behind the door: who asked, when, and how long they can wait."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from datetime import date, datetime
from typing import TypeVar, TypeVarTuple

from bastion.core import zones
from bastion.core.changes import Change
from bastion.core.days import Zone
from bastion.core.limits import SPARE_SECONDS, Rate
from bastion.core.player import Player
from bastion.core.refusals import Busy, Refusal, RefusalCode
from data import players
from data.errors import StorageError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

# Called before any long wait, with whether the answer will be for others to see.
BeforeWaiting = Callable[[bool], Awaitable[None]]


class Context:
    def __init__(self, app: App, player: Player, before_waiting: BeforeWaiting | None = None) -> None:
        self.app, self.db, self.player = app, app.db, player
        self.zone = Zone()  # of the place where they are, once the door has looked it up
        self._before_waiting = before_waiting
        self._spare_until: float | None = None

    @property
    def today(self) -> date:
        return self.zone.today(self.app.clock())

    async def end_of(self, day: date) -> datetime | None:
        """When that day closes for the player: here, or else wherever it lasts longest. None once it has."""
        if day >= self.today:
            return self.zone.end_of(day)
        now = self.app.clock()
        others = await zones.lived_in(self.db, self.player.id) if self.app.calendar.is_still_open(day) else []
        return max((zone.end_of(day) for zone in others if day >= zone.today(now)), default=None)

    async def first_open_day(self) -> date:
        """The earliest that has not ended for the player."""
        return min(
            zone.today(self.app.clock())
            for zone in (self.zone, *await zones.lived_in(self.db, self.player.id))
        )

    @property
    def now(self) -> int:
        return int(self.app.clock().timestamp())

    def spend(self, rate: Rate) -> None:
        self.app.limits.spend(rate, self.player.id)

    def change(self) -> AbstractAsyncContextManager[Change]:
        return self.app.changes.begin(self.player.id)

    async def ticket(self) -> int | None:
        return await players.ticket(self.db, self.player.id)

    async def enter(self) -> int:
        """The player's ticket, made now if they are new. Take it before any wait that ends in a write."""
        ticket = await self.ticket()
        return await players.add(self.db, self.player.id, secrets.randbits(62)) if ticket is None else ticket

    @asynccontextmanager
    async def change_unless_deleted(self, ticket: int | None) -> AsyncIterator[Change]:
        async with self.change() as change:
            if ticket is None or await players.ticket(change.db, self.player.id) != ticket:
                raise Refusal(RefusalCode.DELETED_MEANWHILE)
            yield change

    async def announce_wait(self, *, in_public: bool = False) -> None:
        warn, self._before_waiting = self._before_waiting, None
        if warn:
            await warn(in_public)

    async def search(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await self.app.workers.run(self.player.id, job, *arguments)

    async def search_at_length(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """For a job of a second or so, which must not hold up anyone's hint."""
        with self.app.workers.in_slices(self.player.id, seconds=1) as run:
            return await run(job, *arguments)

    @asynccontextmanager
    async def if_there_is_time(self, seconds: float = SPARE_SECONDS) -> AsyncIterator[None]:
        """For an extra, which is skipped if it is slow or fails. A command's extras share one deadline."""
        self._spare_until = self._spare_until or asyncio.get_running_loop().time() + seconds
        with suppress(Busy, StorageError, TimeoutError):
            async with asyncio.timeout_at(self._spare_until):
                yield
