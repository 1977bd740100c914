"""The queue in front of every interaction, on a clock that jumps to each timer."""

import asyncio
import selectors
from functools import partial
from types import SimpleNamespace

import discord

from cogs.kit import boundary
from cogs.kit.replies import Replies
from tests.support.loopback.interactions import DEADLINE


class JumpingSelector(selectors.DefaultSelector):
    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0)


def test_a_rush_of_200_who_all_wait_for_a_lock_is_acknowledged_in_time(monkeypatch):
    clock, deferred_at = JumpingSelector(), []
    loop = asyncio.SelectorEventLoop(clock)
    monkeypatch.setattr(loop, "time", lambda: clock.now)
    monkeypatch.setattr(boundary, "time", SimpleNamespace(monotonic=loop.time))

    async def defer(**_):
        deferred_at.append(clock.now)

    def tap():
        response = SimpleNamespace(defer=defer)
        return SimpleNamespace(
            extras={}, locale=discord.Locale.british_english, message=None, response=response
        )

    async def rush():
        queue = boundary.Boundary(Replies(), dispatcher=None)
        await asyncio.gather(*(queue.run(tap(), partial(asyncio.sleep, 5)) for _ in range(200)))
        return queue.outcomes

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        assert runner.run(rush()) == {"ok": 200}
    assert len(deferred_at) == 200
    assert max(deferred_at) < DEADLINE
