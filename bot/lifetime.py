"""`bastion run`: the life of the process, from the settings to the exit."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack, suppress

from aiohttp import TraceConfig

from bot import login
from bot.client import BastionBot
from bot.daily_backup import DailyBackup
from bot.heartbeat import sending_heartbeats
from bot.logs import start_logging
from bot.problems import Problem
from bot.process_status import ProcessStatus
from bot.settings import Settings
from bot.signals import stop_requested
from cogs.kit.outgoing import BURST
from data import usage
from data.errors import StorageError

log = logging.getLogger(__name__)

_EMPTY_DATABASE = (
    "Starting on an empty database. If you have played before, those games are in another one: "
    'see "Bringing the games along" in docs/operating.md.'
)


def run(settings: Settings) -> None:
    token = settings.require_token()
    start_logging(settings.log_level, as_json=settings.log_format == "json", secrets=settings.secrets)
    try:
        settings.storage.prepare()
        with settings.storage.in_use():
            asyncio.run(_serve_until_stopped(settings, token))
    except (Problem, StorageError):
        raise
    except Exception:
        log.exception("Bastion stopped on an unexpected error.")  # the log hides the token; Python would not
        raise SystemExit(1) from None
    log.info("Stopped.")


async def _serve_until_stopped(settings: Settings, token: str) -> None:
    stop = asyncio.create_task(stop_requested().wait())
    trace = TraceConfig()
    bot = BastionBot(
        settings.database,
        shard_count=settings.shard_count,
        shard_ids=settings.shard_ids,
        workers=settings.workers,
        operator=settings.operator,
        http_trace=trace,
        burst=BURST,
        has_table=bool(settings.table_port),
    )
    status = ProcessStatus(bot, DailyBackup(settings))
    _log_connections(bot)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(bot)
        if settings.health_port:
            from bot.health import serving_health  # a web server costs memory, so only on request

            await stack.enter_async_context(
                serving_health(status, trace, settings.health_host, settings.health_port)
            )
        serving = asyncio.create_task(_serve(bot, status, settings, token))
        await asyncio.wait([serving, stop], return_when=asyncio.FIRST_COMPLETED)
        if not serving.done():
            log.info("Stopping: finishing what is in flight.")
        # Shards read the gateway in tasks of their own, so answers still go out while the bot closes.
        while serving.cancel():  # more than once, since discord.py swallows one that meets a reconnect
            await asyncio.wait([serving], timeout=0.1)
        with suppress(asyncio.CancelledError):
            await serving


async def _serve(bot: BastionBot, status: ProcessStatus, settings: Settings, token: str) -> None:
    with login.in_plain_words():
        await login.log_in(bot, token)
        await login.ration_identifies(bot)
        log.info("Logged in as %s. The database is %s", bot.user, settings.database)
        if await usage.is_empty(bot.app.db):
            log.info(_EMPTY_DATABASE)
        log.info("Invite the bot to a server: %s", login.invite_link(bot.application_id or 0))
        async with AsyncExitStack() as beside:
            if settings.table_port:
                from bot.hosting import serving_table

                await beside.enter_async_context(serving_table(bot, settings))
            _tune_garbage_collector()
            beside.enter_context(status.backup.running())
            await beside.enter_async_context(sending_heartbeats(bot.app.db, status.describe))
            await bot.connect()


def _tune_garbage_collector() -> None:
    """Exempt what start-up made from collection, since scanning it would hold up taps."""
    gc.collect()
    gc.freeze()
    # Each tap in flight holds some 400 objects, which the default threshold of 700 would scan again and
    # again. The older generations are scanned after fewer rounds, or finished interactions would pile up.
    gc.set_threshold(30_000, 2, 2)


def _log_connections(bot: BastionBot) -> None:
    @bot.listen()
    async def on_ready() -> None:
        log.info("Ready. Servers: %d. Shards: %d of %d.", len(bot.guilds), len(bot.shards), bot.shard_count)

    @bot.listen()
    async def on_shard_connect(shard_id: int) -> None:
        log.info("Shard %d connected.", shard_id)

    @bot.listen()
    async def on_shard_resumed(shard_id: int) -> None:
        log.info("Shard %d resumed.", shard_id)
