"""Running the daily backup beside the bot."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.settings import Settings
from data import retention
from data.errors import StorageError

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_CHECKS = 3600
_SECONDS_AFTER_A_FAILURE = 600


class DailyBackup:
    def __init__(self, settings: Settings) -> None:
        self._plan = (settings.storage, settings.daily_backups, settings.backup_days)
        self._cancelled = threading.Event()  # a thread cannot be cancelled, and must not delay the exit
        self.failure: str | None = None  # of the last attempt

    @contextmanager
    def running(self) -> Iterator[None]:
        task = asyncio.create_task(self._repeat())
        try:
            yield
        finally:
            self._cancelled.set()
            task.cancel()

    async def attempt(self) -> None:
        now = discord.utils.utcnow()
        try:
            if made := await asyncio.to_thread(
                retention.back_up_and_expire, *self._plan, now, self._cancelled.is_set
            ):
                log.info("Backed up to %s", made)
            self.failure = None
        except StorageError as error:
            log.error("The daily backup failed, and will be tried again in ten minutes. %s", error)
            self.failure = str(error)
        except Exception:  # anything that escaped would end the backups for good
            log.exception("The daily backup failed, and will be tried again in ten minutes.")
            self.failure = "An unexpected error, which is in the log."

    async def _repeat(self) -> None:
        while True:
            await self.attempt()
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE if self.failure else _SECONDS_BETWEEN_CHECKS)
