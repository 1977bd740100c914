"""An interaction gives up its place once, and does not keep it through a long wait."""

import asyncio
from types import SimpleNamespace

from cogs.kit.replies import Replies


async def test_a_place_is_given_up_during_a_long_wait_and_not_again_after():
    places = asyncio.BoundedSemaphore(1)
    await places.acquire()
    with Replies().in_time(SimpleNamespace(extras={}), places.release, 0.01, 600):
        assert places.locked()
        await asyncio.wait_for(places.acquire(), 30)
    assert places.locked()
