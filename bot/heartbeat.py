"""This process's row in the database, by which `bastion status` and the other processes see it."""

import asyncio
import json
import logging
import math
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from data import processes
from data.database import Database
from data.errors import StorageError
from data.processes import StoredProcess

log = logging.getLogger(__name__)

SECONDS_UNTIL_MISSING = 45
_SECONDS_BETWEEN_CHECKS = 5
_CHECKS_BETWEEN_BEATS = 4  # when there is no news
_CHECKS_UNTIL_FORGOTTEN = 24


class Heartbeat:
    """Keeps this process's row fresh, and removes those that killed processes have left behind."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._saved: StoredProcess | None = None
        self._checks = 0
        self._seen: dict[int, tuple[int, int]] | None = None  # by process: its beats, and since which check
        self._warned_of: set[int] = set()

    async def check(self, me: StoredProcess) -> None:
        self._checks += 1
        others = [each for each in await processes.listed(self._db) if each.id != me.id]
        before, self._seen, has_new_overlap = self._seen, {}, False
        for other in others:
            beats, since = (before or {}).get(other.id, (None, 0))
            self._seen[other.id] = other.beats, since if beats == other.beats else self._checks
            if beats == other.beats and self._checks - since >= _CHECKS_UNTIL_FORGOTTEN:
                await processes.remove(self._db, other.id)
            elif beats != other.beats and before is not None:
                has_new_overlap |= self._warn_of_overlap(me, other)
        if me != self._saved or has_new_overlap or not self._checks % _CHECKS_BETWEEN_BEATS:
            await processes.save(self._db, me._replace(beats=self._checks, seen_at=int(time.time())))
            self._saved = me

    async def leave(self) -> None:
        if self._saved:
            await processes.remove(self._db, self._saved.id)

    def _warn_of_overlap(self, me: StoredProcess, other: StoredProcess) -> bool:
        if other.id in self._warned_of or (shard := shared_shard(me, other)) is None:
            return False
        self._warned_of.add(other.id)
        log.warning(
            "Shard %d is also run by %s, so players may get two answers and servers two posts. "
            "Give every process the same BASTION_SHARD_COUNT, and BASTION_SHARD_IDS of its own.",
            *(shard, other.name),
        )
        return True


def shared_shard(me: StoredProcess, other: StoredProcess) -> int | None:
    """Find a shard of ours that has servers in common with one of theirs, even if the counts differ."""
    period = math.gcd(me.shard_count, other.shard_count)
    theirs = {shard % period for shard in json.loads(f"[{other.shard_ids}]")}
    return next((shard for shard in json.loads(f"[{me.shard_ids}]") if shard % period in theirs), None)


@asynccontextmanager
async def sending_heartbeats(db: Database, describe: Callable[[], StoredProcess]) -> AsyncIterator[None]:
    heartbeat = Heartbeat(db)

    async def keep_sending() -> None:
        while True:
            with suppress(StorageError):  # which health and the players' own commands report
                await heartbeat.check(describe())
            await asyncio.sleep(_SECONDS_BETWEEN_CHECKS)

    task = asyncio.create_task(keep_sending())
    try:
        yield
    finally:
        task.cancel()
        with suppress(StorageError):
            await heartbeat.leave()
