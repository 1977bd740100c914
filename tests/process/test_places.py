"""An interaction gives up its place once, and does not keep it through a long wait."""

import asyncio
from types import SimpleNamespace

from cogs.kit.replies import until_answering


async def test_a_place_is_given_up_during_a_long_wait_and_not_again_after():
    places = asyncio.BoundedSemaphore(1)
    await places.acquire()
    with until_answering(SimpleNamespace(extras={}), places.release, 0.01):
        assert places.locked()
        await asyncio.wait_for(places.acquire(), 30)
    assert places.locked()
