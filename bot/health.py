"""The endpoint that tells a monitor whether the bot is doing its job."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import BastionBot
from bot.problems import Misconfigured


async def examine(bot: BastionBot) -> dict[str, bool]:
    is_wired = hasattr(bot, "poster")
    return {
        "gateway": bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values()),
        "database": is_wired and await bot.house.db.takes_writes(),
        "schedule": is_wired and bot.poster.is_keeping_time,
    }


@asynccontextmanager
async def serving_health(bot: BastionBot, host: str, port: int) -> AsyncIterator[None]:
    async def answer(_: web.Request) -> web.Response:
        parts = await examine(bot)
        is_well = all(parts.values())
        return web.json_response({"ok": is_well, **parts}, status=200 if is_well else 503)

    app = web.Application()
    app.add_routes([web.get("/health", answer), web.get("/", answer)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            code = getattr(error, "errno", None) or 0
            raise Misconfigured(
                f"Cannot serve health on port {port}: {os.strerror(code) if code > 0 else 'unknown host'}. "
                "Change BASTION_HEALTH_PORT or BASTION_HEALTH_HOST."
            ) from None
        yield
    finally:
        await runner.cleanup()
