"""One process of the bot, which can be killed. All of them run in the simulation's own event loop."""

import asyncio
import contextvars
from contextlib import contextmanager, suppress
from unittest.mock import patch

import aiohttp

from bot.client import BastionBot
from tests.simulation import clock
from tests.workers import InThisProcess

_owner = contextvars.ContextVar("owner", default=None)


@contextmanager
def tracking_tasks():
    """Give each task to the process that made it, so that a kill can end them all."""

    def make_task(loop, coroutine, **options):
        task = asyncio.Task(coroutine, loop=loop, **options)
        context = options.get("context")
        owner = _owner.get() if context is None else context.get(_owner)
        if owner is not None:
            owner.add(task)
            task.add_done_callback(owner.discard)
        return task

    asyncio.get_running_loop().set_task_factory(make_task)
    with patch("bot.client.WorkerPool", InThisProcess):
        yield


class Process:
    def __init__(self, fake, database, shard=0, shards=1):
        self._fake, self._database, self._shard, self._shards = fake, database, shard, shards
        self.bot = None  # while it is down
        self._tasks = set()

    def has(self, server):
        return server.number % self._shards == self._shard

    def spawn(self, coroutine):
        context = contextvars.Context()
        context.run(_owner.set, self._tasks)
        return asyncio.create_task(coroutine, context=context)

    async def start(self, *, does_jobs=True):
        self.bot = await self.spawn(self._log_in(does_jobs))

    async def _log_in(self, does_jobs):
        shard_ids = [self._shard] if self._shards > 1 else None
        bot = BastionBot(
            self._database,
            shard_count=self._shards,
            shard_ids=shard_ids,
            workers=1,
            clock=clock.now,
            burst=20,
        )
        bot.http.connector = aiohttp.UnixConnector(self._fake.socket)
        await bot.login("MTAwMA.fake.token")
        bot.app.book.par_budget = 0
        for server in filter(self.has, self._fake.servers):  # as the gateway would list them
            bot._connection._add_guild_from_data(server.guild())
        if does_jobs:
            bot._ready.set()
            bot.dispatch("ready")
        return bot

    async def interact(self, payload):
        async def receive():
            self.bot._connection.parse_interaction_create(payload)

        await self.spawn(receive())

    async def kill(self):
        """End every task at its next wait, so that no `finally` gets to save or send anything."""
        bot, self.bot = self.bot, None
        while self._tasks:
            for task in list(self._tasks):
                task.cancel()
            await asyncio.sleep(0)
        with suppress(asyncio.CancelledError):
            await bot.release()
        await bot.http.close()
