"""What a command runs with: who sent it, when, and how long they can wait."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from datetime import date, datetime
from typing import NamedTuple

from bastion.core import zones
from bastion.core.changes import Change, Changes
from bastion.core.days import Zone, is_still_open
from bastion.core.limits import SPARE_SECONDS, Clock, Limits, Rate
from bastion.core.player import THE_BOT, Player, Seat
from bastion.core.refusals import Busy, Refusal, RefusalCode
from data import players
from data.database import Database
from data.errors import StorageError
from data.locks import NO_SERVER

# Called before any long wait, with whether the answer will be for others to see.
BeforeWaiting = Callable[[bool], Awaitable[None]]


class Core(NamedTuple):
    """The parts that last from one command to the next."""

    db: Database
    clock: Clock
    limits: Limits
    changes: Changes
    registry: object  # read through `feature.registry`
    services: object  # read through `bastion.services.registry.services`


class Context:
    def __init__(self, core: Core, player: Player, zone: Zone, before_waiting: BeforeWaiting | None) -> None:
        self.db, self.clock, self._limits, self.changes, self.registry, self.services = core
        self.player = player
        self.seat: Seat | None = None
        self.zone = zone  # of the place where they are
        self._before_waiting = before_waiting
        self._spare_until: float | None = None

    @property
    def now(self) -> int:
        return int(self.clock().timestamp())

    @property
    def today(self) -> date:
        return self.zone.today(self.clock())

    def is_still_open(self, day: date) -> bool:
        return is_still_open(day, self.clock())

    async def end_of(self, day: date) -> datetime | None:
        """Say when a day closes for the player: here, or else wherever it lasts longest. None once it has."""
        if day >= self.today:
            return self.zone.end_of(day)
        others = await zones.lived_in(self.db, self.player.id) if self.is_still_open(day) else []
        return max((zone.end_of(day) for zone in others if day >= zone.today(self.clock())), default=None)

    async def first_open_day(self) -> date:
        """Return the earliest day that has not ended for the player."""
        return min(
            zone.today(self.clock()) for zone in (self.zone, *await zones.lived_in(self.db, self.player.id))
        )

    def spend(self, rate: Rate, amount: int = 1) -> None:
        self._limits.spend(rate, self.player.id, amount)

    def change(
        self, key: int | None = None, *, server_id: int | None = None
    ) -> AbstractAsyncContextManager[Change]:
        """Begin a transaction that locks the player, or else the owner or server with that id.

        It also locks their servers, and the one that the command came from or else `server_id`.
        """
        if server_id is None and self.player != THE_BOT:
            server_id = self.player.server_id or NO_SERVER
        return self.changes.begin(key or self.player.id, server_id)

    async def ticket(self) -> int | None:
        return await players.ticket(self.db, self.player.id)

    async def enter(self) -> int:
        """Return the player's ticket, made if they are new. Take it before a wait that ends in a write."""
        ticket = await self.ticket()
        return await players.add(self.db, self.player.id, secrets.randbits(62)) if ticket is None else ticket

    @asynccontextmanager
    async def change_unless_deleted(
        self, ticket: int | None, key: int | None = None
    ) -> AsyncIterator[Change]:
        async with self.change(key) as change:
            if ticket is None or await players.ticket(change.db, self.player.id) != ticket:
                raise Refusal(RefusalCode.DELETED_MEANWHILE)
            yield change

    async def announce_wait(self, *, in_public: bool = False) -> None:
        announce, self._before_waiting = self._before_waiting, None
        if announce:
            await announce(in_public)

    @asynccontextmanager
    async def if_there_is_time(self, seconds: float = SPARE_SECONDS) -> AsyncIterator[None]:
        """Skip an extra if it is slow or fails. A command's extras share one deadline."""
        self._spare_until = self._spare_until or asyncio.get_running_loop().time() + seconds
        with suppress(Busy, StorageError, TimeoutError):
            async with asyncio.timeout_at(self._spare_until):
                yield
