"""Twenty minutes around a midnight, with everything going wrong, and then five quiet ones."""

import asyncio
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple

from data.address import Address
from tests.simulation import clock
from tests.simulation.fake_discord import FakeDiscord
from tests.simulation.judge import Judge
from tests.simulation.players import Players
from tests.simulation.process import Process, tracking_tasks
from tests.simulation.trouble import Trouble
from tests.support.loopback.payloads import Server

TROUBLED_SECONDS, QUIET_SECONDS = 1200, 300
SERVERS, PLAYERS, SECONDS_AN_ACTION = 3, 30, 8


class Outcome(NamedTuple):
    messages: int
    wrong: dict[str, str]
    troubles: Counter


class Evening:
    def __init__(self, database: Address, seed: int, shards: int = 1) -> None:
        self._database, self._shards, self._random = database, shards, Random(f"evening {seed}")
        self._fake, self._restarts = FakeDiscord(SERVERS), []
        self._processes = self._new_processes()
        self._players = Players(seed, self._fake, self._processes, PLAYERS)
        self._trouble = self._fake.trouble = Trouble(seed, self._kill_the_writer_in)
        self._acting = (
            asyncio.Lock()
        )  # the record of what players did must not miss a command that a kill cut

    def run(self) -> Outcome:
        return clock.run(self._run(), is_postgres=not isinstance(self._database, Path))

    async def _run(self):
        with tracking_tasks():
            async with self._fake.serving():
                try:
                    await self._live_through()
                finally:
                    for process in self._processes:
                        if process.bot:
                            await process.kill()
                judge = Judge(self._fake, self._players)
                judge.compare_with_the_record()
                await judge.compare_with_fresh_drawings(self._new_processes())
        return Outcome(len(self._fake.public_messages()), judge.wrong, self._trouble.counts)

    async def _live_through(self):
        for process in self._processes:
            await process.start()
        await asyncio.sleep(1)
        await self._players.set_up()
        await self._players.start_group_games()
        await asyncio.sleep(35)  # for the first day's posts
        self._trouble.is_on = True
        while clock.seconds() < TROUBLED_SECONDS:
            async with self._acting:
                await self._players.act()
            await self._begin_a_spell()
            await asyncio.sleep(self._random.expovariate(1 / SECONDS_AN_ACTION))
        self._trouble.is_on = False
        await asyncio.sleep(max(self._trouble.ends_at - clock.seconds(), 0) + QUIET_SECONDS)
        await asyncio.gather(*self._restarts)

    async def _begin_a_spell(self):
        luck = self._random.random()
        if luck < 0.015:
            self._trouble.limit_everything()
        elif luck < 0.05:
            channels = [server.channel_id for server in self._fake.servers]
            self._trouble.forbid(self._random.choice([*channels, *self._fake.threads]))
        elif luck < 0.06:
            await self._kill(self._random.choice(self._processes))

    async def _kill_the_writer_in(self, channel_id):
        server = self._fake.threads.get(channel_id)
        if server is None and channel_id.isdecimal() and Server.of_channel(channel_id) in self._fake.servers:
            server = Server.of_channel(channel_id)
        await self._kill(next(each for each in self._processes if each.has(server or Server(0))))

    async def _kill(self, process):
        async def restart(at):
            await asyncio.sleep(at - clock.seconds())
            await process.start()

        async with self._acting:
            if process.bot:
                await process.kill()
                self._restarts.append(asyncio.create_task(restart(self._trouble.lasting("kill", 1, 135))))

    def _new_processes(self):
        return [Process(self._fake, self._database, shard, self._shards) for shard in range(self._shards)]
