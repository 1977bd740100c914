"""Everything that goes wrong between the bot and Discord, chosen by a seed."""

import asyncio
from collections import Counter
from random import Random

from aiohttp import web

from tests.simulation import clock
from tests.simulation.fake_discord import after_latency, rate_limited
from tests.support.loopback.payloads import refuse

# How often each befalls a request of the bot's own, in a hundred.
ODDS = {
    "route 429": 7,
    "503 before accepting": 3,
    "503 after accepting": 6,
    "reset before accepting": 3,
    "reset after accepting": 4,
    "late reply": 3,
    "late request": 4,
    "kill after accepting": 1,
    None: 69,
}


class Trouble:
    def __init__(self, seed, kill):
        """`kill` is called with a channel's id, to kill the process that writes there."""
        self._random, self._kill = Random(f"trouble {seed}"), kill
        self.is_on = False
        self.ends_at = 0.0  # of the last trouble that has begun
        self.counts = Counter()
        self._global_until, self._forbidden_until = 0.0, {}

    def limit_everything(self):
        self._global_until = self.lasting("global 429", 5, 90)

    def forbid(self, channel_id):
        self._forbidden_until[str(channel_id)] = self.lasting("spell of 403", 60, 120)

    def lasting(self, name, least, most):
        """Begin a trouble, and return when it ends."""
        until = clock.seconds() + self._random.uniform(least, most)
        self.counts[name] += 1
        self.ends_at = max(self.ends_at, until)
        return until

    async def __call__(self, request, path, body, act):
        now, is_token = clock.seconds(), path[0] == "webhooks"
        if path[0] == "interactions" or (is_token and (request.method != "PATCH" or path[-1] == "@original")):
            return await self._direct_answer(body, act)
        if is_token and self.is_on and self._random.random() < 0.3:
            self.lasting("token refused", 0, 0)
            return refuse(401, 50027)
        if not is_token and now < self._global_until:
            return rate_limited(self._global_until - now, is_global=True)
        if now < self._forbidden_until.get(path[1], 0):
            return refuse(403, 50001)
        (name,) = self._random.choices(list(ODDS), list(ODDS.values())) if self.is_on else [None]
        return await (self._spoil(name, request, path, act) if name else after_latency(act))

    async def _direct_answer(self, body, act):
        """A tap's redrawing may be slow to land, so that a newer edit overtakes it."""
        if self.is_on and body.get("type") == 7 and self._random.random() < 0.3:
            await asyncio.sleep(self.lasting("slow answer to a tap", 1, 2.5) - clock.seconds())
        return act()

    async def _spoil(self, name, request, path, act):
        if name == "route 429":
            return rate_limited(self.lasting(name, 1, 8) - clock.seconds())
        wait = self.lasting(name, *((5, 90) if name.startswith("late") else (0, 0))) - clock.seconds()
        if name == "late request":  # it lands even if the bot has given up on it, or has died
            await asyncio.sleep(wait)
            return act()
        response = None if name.endswith("before accepting") else await after_latency(act)
        if name == "late reply":
            await asyncio.sleep(wait)
            return response
        if name.startswith("503"):
            return refuse(503, 0)
        if name.startswith("kill"):
            await self._kill(path[1])
        if request.transport:
            request.transport.abort()
        return web.Response(status=400)
