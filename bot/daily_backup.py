"""Running the daily backup beside the bot."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.settings import Settings
from data import retention
from data.errors import StorageError

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_LOOKS = 3600


@asynccontextmanager
async def backing_up_daily(settings: Settings) -> AsyncIterator[None]:
    called_off = threading.Event()  # a thread cannot be cancelled, and a long copy must not delay the exit
    task = asyncio.create_task(_keep_up(settings, called_off))
    try:
        yield
    finally:
        called_off.set()
        task.cancel()


async def _keep_up(settings: Settings, called_off: threading.Event) -> None:
    plan = (settings.storage, settings.daily_backups, settings.backup_days)
    while True:
        try:
            if made := await asyncio.to_thread(
                retention.keep_up, *plan, discord.utils.utcnow(), called_off.is_set
            ):
                log.info("Backed up to %s", made)
        except StorageError as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
        except Exception:  # anything that escaped would end the backups for good
            log.exception("The daily backup failed, and will be tried again in an hour.")
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
