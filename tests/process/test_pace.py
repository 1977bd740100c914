"""The pace holds in every second, on a clock that the test turns."""

import asyncio
from types import SimpleNamespace

import pytest

from cogs.posting import pace
from cogs.posting.pace import Pace

GLOBAL_LIMIT = 50


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, stall=0.0)

    async def sleep(seconds):
        wake = clock.now + seconds
        await asyncio.sleep(0)
        clock.now, clock.stall = max(clock.now + clock.stall, wake), 0.0

    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pace, "sleep", sleep)
    return clock


def busiest_second(times):
    return max(sum(start <= each <= start + 1 for each in times) for start in times)


@pytest.mark.parametrize("share", [1, 0.5, 0.1])
async def test_no_second_passes_the_limit_even_after_a_stall_or_a_pile_up(clock, share):
    paced, times, daily_is_chosen = Pace(share), [], asyncio.Event()

    async def job(number):
        await paced.admit()
        if number == 100:
            daily_is_chosen.set()
        await daily_is_chosen.wait()
        for _ in range(2):
            async with paced.request():
                times.append(clock.now)
        if number == 150:
            clock.stall = 5.0

    await asyncio.gather(*map(job, range(300)))
    assert len(times) == 600
    assert GLOBAL_LIMIT * share / 2 < busiest_second(times) <= GLOBAL_LIMIT * share


async def test_a_job_that_has_begun_does_not_queue_behind_those_that_have_not(clock):
    paced, durations = Pace(), []

    async def job():
        await paced.admit()
        began = clock.now
        for _ in range(3):
            async with paced.request():
                pass
        durations.append(clock.now - began)

    await asyncio.gather(*(job() for _ in range(2000)))
    assert max(durations) < 5
