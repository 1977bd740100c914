"""A loopback Discord at a fixed date, and the names of its routes."""

from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from tests.support.databases import query
from tests.support.loopback import Loopback

START = datetime(2026, 3, 4, 1, tzinfo=UTC)
ANSWER = "POST .*/callback"
LATER_ANSWER = "PATCH .*/webhooks/"
IMPATIENT_BOT = [str(Path(__file__).with_name("impatient_bot.py"))]


def post_in(server):
    return f"POST .*/channels/{server.channel_id}/messages"


def history_of(server):
    return f"GET .*/channels/{server.channel_id}/messages"


@asynccontextmanager
async def loopback(**options):
    """Fails the test if a bot logged a traceback, or called a route that is not simulated."""
    async with Loopback(**options) as discord:
        discord.clock.set(START)
        try:
            yield discord
        finally:
            print(*(bot.log[-4000:] for bot in discord.bots), sep="\n")
    assert not [bot.log for bot in discord.bots if "Traceback" in bot.log]
    assert not discord.rest.unknown


def ledger(database):
    """The message that the bot believes it posted, by server."""
    return dict(query(database, "SELECT server_id, message_id FROM posts WHERE message_id IS NOT NULL"))


@contextmanager
def frozen_workers(bot):
    """Searches stay pending for as long as a test needs them to."""
    workers = bot.workers()
    assert workers
    for worker in workers:
        worker.suspend()
    try:
        yield workers
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()
