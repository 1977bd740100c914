"""Saving and publishing together, so that nothing is saved without its listeners hearing of it."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime

from bastion.core.events import Event
from bastion.core.limits import Clock
from bastion.core.turn_locks import TurnLocks
from data.database import Database, Session

log = logging.getLogger(__name__)

# Behind the door, and inside the transaction: what it writes reaches other processes and survives a crash.
Listener = Callable[["Change", Event], Awaitable[None]]
# In front of the door, after the commit, and in this process only.
Watcher = Callable[[Event], None]


class Change:
    """One transaction, and the events that happened in it."""

    def __init__(self, db: Session, now: datetime, listeners: Sequence[Listener]) -> None:
        self.db, self.now, self._listeners = db, now, listeners
        self.events: list[Event] = []

    @property
    def now_ms(self) -> int:
        return int(self.now.timestamp() * 1000)

    async def publish(self, event: Event) -> None:
        self.events.append(event)
        for listener in self._listeners:
            await listener(self, event)


class Changes:
    def __init__(self, db: Database, clock: Clock, listeners: Sequence[Listener]) -> None:
        self._db, self._clock, self._listeners = db, clock, listeners
        self.watchers: list[Watcher] = []
        self.turn_locks = TurnLocks()

    @asynccontextmanager
    async def begin(self, key: int | None = None, server_id: int | None = None) -> AsyncIterator[Change]:
        """Begin a transaction, locked as `data.locks` says, and tell the watchers once it is saved."""
        async with self._db.transaction(key, server_id) as db:
            yield (change := Change(db, self._clock(), self._listeners))
        for event in change.events:
            self.announce(event)

    def announce(self, event: Event) -> None:
        for watcher in self.watchers:
            try:
                watcher(event)
            except Exception:  # it is saved, and the player must be told so
                log.exception("A watcher failed on %s.", type(event).__name__)
