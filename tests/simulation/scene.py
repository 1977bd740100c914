"""One process and a few servers on the simulated clock, for a test that scripts its own troubles."""

import asyncio
import re
from contextlib import asynccontextmanager

from tests.simulation import clock
from tests.simulation.fake_discord import FakeDiscord, after_latency
from tests.simulation.players import Players
from tests.simulation.process import Process, tracking_tasks


class Scene:
    def __init__(self, database, servers, players):
        self.fake = FakeDiscord(servers)
        self.fake.trouble = self._serve
        self.process = Process(self.fake, database)
        self.players = Players(0, self.fake, [self.process], players)
        self.ids, self.server = list(self.players.servers_of), self.fake.servers[-1]
        self.players.servers_of = {each: [self.server] for each in self.ids}
        self.requests = []  # the time, method and path of each
        self._troubles = []

    @property
    def db(self):
        return self.process.bot.app.db

    def when(self, route, answer, *, times=1, seconds=float("inf")):
        """Have `answer(request, act)` serve what matches, where `act()` does what Discord usually would."""
        self._troubles.append([route, answer, times, clock.seconds() + seconds])

    def post(self, server=None):
        """Return the first day's post."""
        day = clock.START.date()
        messages = self.fake.channels[str((server or self.server).channel_id)].values()
        (post,) = (each for each in messages if f"daily:{day}" in str(each["components"]) and each["embeds"])
        return post

    def thread(self):
        return [each["content"] for each in self.fake.channels[self.post()["id"]].values()]

    async def until(self, is_so):
        for _ in range(3600):
            if is_so():
                return
            await asyncio.sleep(1)
        raise TimeoutError

    async def finish(self, *player_ids):
        for player_id in player_ids:
            await self.players.finish(self.server, player_id)

    async def _serve(self, request, path, body, act):
        route = f"{request.method} /{'/'.join(path)}"
        self.requests.append((clock.seconds(), route))
        for trouble in self._troubles:
            pattern, answer, times, until = trouble
            if times and clock.seconds() < until and re.search(pattern, route):
                trouble[2] -= 1
                return await answer(request, act)
        return act() if path[0] == "interactions" else await after_latency(act)


@asynccontextmanager
async def open_scene(database, *, servers=1, players=3, is_set_up=True):
    scene = Scene(database, servers, players)
    with tracking_tasks():
        async with scene.fake.serving():
            await scene.process.start()
            await asyncio.sleep(1)
            try:
                if is_set_up:
                    await scene.players.set_up()
                    await asyncio.sleep(35)
                yield scene
            finally:
                if scene.process.bot:
                    await scene.process.kill()
