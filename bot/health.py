"""The endpoints that tell a monitor whether the bot is doing its job."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import TraceConfig, web
from prometheus_client import CONTENT_TYPE_LATEST

from bot.metrics import Metrics
from bot.problems import cannot_listen
from bot.process_status import ProcessStatus

_OURS = {"Server": "Bastion"}  # by which `bastion check` knows who has the port


@asynccontextmanager
async def serving_health(
    status: ProcessStatus, trace: TraceConfig, host: str, port: int
) -> AsyncIterator[None]:
    metrics = Metrics(status, trace)

    async def answer(_: web.Request) -> web.Response:
        parts = await status.health()
        is_well = all(parts.values())
        body = {"ok": is_well, **parts, "oldest_due_job_seconds": status.oldest_due_job_seconds}
        return web.json_response(body, status=200 if is_well else 503, headers=_OURS)

    async def measure(_: web.Request) -> web.Response:
        return web.Response(body=await metrics.scrape(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", answer), web.get("/", answer), web.get("/metrics", measure)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise cannot_listen("health", port, error) from None
        yield
    finally:
        await runner.cleanup()
