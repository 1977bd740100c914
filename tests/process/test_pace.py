"""The pace holds in every second, on a clock that the test turns."""

import asyncio
from types import SimpleNamespace

import discord
import pytest

from cogs.kit import pace
from cogs.kit.pace import Pace, pacing_retries
from tests.support.loopback import Loopback, Refuse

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


@pytest.fixture
async def wire(clock, monkeypatch):
    """The real discord.py on a loopback Discord, never waiting by itself, and when each request left it."""
    sent, trace = [], pacing_retries()

    async def note_sent(*_):
        sent.append(clock.now)

    trace.on_request_start.append(note_sent)
    hasty = SimpleNamespace(**vars(asyncio) | {"sleep": lambda _: asyncio.sleep(0)})
    monkeypatch.setattr(discord.http, "asyncio", hasty)
    client = discord.Client(intents=discord.Intents(guilds=True), http_trace=trace)
    async with Loopback(servers=120) as loopback, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{loopback.url}/api/v10")
        await client.login("MTAwMA.fake.token")
        sent.clear()
        channels = [client.get_partial_messageable(server.channel_id) for server in loopback.servers]
        yield SimpleNamespace(loopback=loopback, channels=channels, sent=sent)


async def test_a_global_429_holds_the_pace_for_as_long_as_discord_asks(wire):
    wire.loopback.inject(Refuse(route="POST", status=429, is_global=True, retry_after=15))
    async with Pace().request():
        await wire.channels[0].send("The daily")
    assert wire.sent == [0, 15]


async def test_the_librarys_own_retries_take_turns(wire):
    paced = Pace()
    for channel in wire.channels[:20]:
        wire.loopback.inject(Refuse(route="POST", status=502, times=4))
        async with paced.request():
            await channel.send("The daily")
    assert len(wire.sent) == 100 and busiest_second(wire.sent) <= GLOBAL_LIMIT


async def test_requests_that_the_library_held_back_do_not_all_go_at_once(wire):
    paced, gate = Pace(), asyncio.Barrier(len(wire.channels))

    async def post(channel):
        async with paced.request():
            await gate.wait()
            await channel.send("The daily")

    await asyncio.gather(*map(post, wire.channels))
    assert len(wire.sent) == 120 and busiest_second(wire.sent) <= GLOBAL_LIMIT
