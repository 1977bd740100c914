"""How this process is doing, for health, metrics and `bastion status`."""

import os
import secrets
import socket
from contextlib import suppress

from bot.client import BastionBot
from bot.daily_backup import DailyBackup
from cogs.kit.job_runner import STALLED_SECONDS
from data import jobs
from data.errors import StorageError
from data.jobs import Backlog
from data.processes import StoredProcess


class ProcessStatus:
    def __init__(self, bot: BastionBot, backup: DailyBackup) -> None:
        self.bot, self.backup = bot, backup
        self._id, self._name = secrets.randbits(62), f"process {os.getpid()} on {socket.gethostname()}"
        self.backlog: list[Backlog] = []  # this and the next are as `health` last found them
        self.oldest_due_job_seconds = 0

    @property
    def is_set_up(self) -> bool:
        return hasattr(self.bot, "kit")

    async def health(self) -> dict[str, bool]:
        takes_writes = self.is_set_up and await self.bot.app.db.takes_writes()
        if self.is_set_up:
            now = int(self.bot.kit.clock().timestamp())
            with suppress(StorageError):  # the database's own part says so
                self.backlog = await jobs.backlog(self.bot.app.db, self.bot.shards_served, now)
            self.oldest_due_job_seconds = jobs.oldest_seconds(self.backlog, now)
        return self._parts(takes_writes) | {"jobs": self.oldest_due_job_seconds < STALLED_SECONDS}

    def describe(self) -> StoredProcess:
        bot = self.bot
        count = bot.shard_count or 1
        shards = bot.shard_ids or range(bot.shard_count or 0)  # unknown until Discord recommends a count
        ailing = [part for part, is_well in self._parts(takes_writes=True).items() if not is_well]
        return StoredProcess(
            *(self._id, self._name, count, ",".join(map(str, shards)), len(bot.guilds)),
            *(bot.app.workers.waiting, ",".join(ailing), self.backup.failure),
        )

    def _parts(self, takes_writes: bool) -> dict[str, bool]:
        bot = self.bot
        return {
            "gateway": bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values()),
            "database": takes_writes,
            "schedule": self.is_set_up and bot.kit.jobs.is_reading_jobs,
            "solver": self.is_set_up and bot.app.workers.is_well,
            "backups": self.backup.failure is None,
        }
