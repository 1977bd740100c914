"""Each server gets each day's post once, whatever happens to the process or to Discord."""

import asyncio
import time
from datetime import timedelta

from tests.process.stage import history_of, ledger, loopback, post_in
from tests.support.databases import query, subscribe
from tests.support.loopback import Hang, Refuse, Reset, until
from tests.support.tables import Table

ADMIN = 1
GLOBAL_LIMIT = 50  # requests a second


def counts(discord):
    return [len(discord.rest.posts[server]) for server in discord.servers]


async def assert_each_gets_one_post(discord, database):
    await until(lambda: len(ledger(database)) == len(discord.servers))
    assert counts(discord) == [1] * len(discord.servers)
    assert ledger(database) == {
        server.id: int(posts[0]["id"]) for server, posts in discord.rest.posts.items()
    }


async def kill_when(discord, database, *hangs):
    for hang in hangs:
        discord.inject(hang)
    bot = await discord.start_bot(database)
    await asyncio.gather(*(hang.struck() for hang in hangs))
    await bot.kill()


async def test_every_kill_point_gives_one_post(database):
    """Each server meets the two kills at different points. By each restart the nonces have lapsed."""
    async with loopback(servers=5) as discord:
        unsent, unheard, unsent_twice, unheard_on_retry, killed_looking = discord.servers
        subscribe(database, discord.servers)
        await kill_when(
            discord,
            database,
            *(Hang(route=post_in(server)) for server in (unsent, unsent_twice, unheard_on_retry)),
            *(Hang(route=post_in(server), taken=True) for server in (unheard, killed_looking)),
        )
        assert counts(discord) == [0, 1, 0, 0, 1]
        discord.clock.skip(timedelta(hours=3))
        await kill_when(
            discord,
            database,
            Hang(route=post_in(unsent_twice)),
            Hang(route=post_in(unheard_on_retry), taken=True),
            Hang(route=history_of(killed_looking)),
        )
        discord.clock.skip(timedelta(hours=3))
        await discord.start_bot(database)
        await assert_each_gets_one_post(discord, database)


async def test_a_request_that_outlives_its_process_is_not_doubled(database):
    async with loopback() as discord:
        (server,) = discord.servers
        subscribe(database, [server])
        await kill_when(discord, database, Hang(route=post_in(server), taken=True))
        # Discord has the post, but does not list it yet. Only the nonce can stop a second.
        (post,) = discord.rest.posts.pop(server)
        await discord.start_bot(database)
        await until(lambda: ledger(database))
        assert ledger(database) == {server.id: int(post["id"])}
        assert counts(discord) == [0]


async def test_trouble_in_one_server_delays_no_other_and_a_retry_posts_once(database):
    async with loopback(servers=8) as discord:
        *troubled, well = discord.servers
        subscribe(database, discord.servers)
        routes = map(post_in, troubled)
        hang = Hang(route=next(routes))
        faults = [
            hang,
            Refuse(route=next(routes), status=429, retry_after=3600),
            Refuse(route=next(routes), status=502, taken=True),
            Refuse(route=next(routes), status=503),
            Refuse(route=next(routes), status=503, taken=True),
            Reset(route=next(routes)),
            Reset(route=next(routes), taken=True),
        ]
        discord.faults += faults
        await discord.start_bot(database)
        await asyncio.gather(*(fault.struck() for fault in faults))
        await until(lambda: well.id in ledger(database))
        assert counts(discord)[:2] == [0, 0]

        await until(lambda: len(query(database, "SELECT 1 FROM servers WHERE failure IS NOT NULL")) == 6)
        assert "503" in (await discord.slash(ADMIN, "setup", troubled[3])).text
        discord.clock.skip(timedelta(minutes=10))
        hang.release()
        for server in troubled[2:]:
            await discord.slash(ADMIN, "setup", server, hour=0)  # retries now, not after the wait
        await until(lambda: len(ledger(database)) == 7)
        assert counts(discord) == [1, 0, 1, 1, 1, 1, 1, 1]


async def test_posts_to_many_servers_are_paced_while_taps_are_answered(database, deals):
    async with loopback(servers=120) as discord:
        subscribe(database, discord.servers)
        table = Table(discord, await discord.start_bot(database), database)
        (player,) = await table.seat(deals[:1])
        times, deadline = discord.rest.request_times, time.monotonic() + 60
        times.clear()
        while sum(counts(discord)) < 120 and time.monotonic() < deadline:
            await player.tap()
            await asyncio.sleep(0.05)
        await assert_each_gets_one_post(discord, database)
    # A slow machine can only make this span longer. tests/simulation checks each second.
    assert times[-1] - times[0] > len(times) / GLOBAL_LIMIT
    assert player.turns_stored(database) == player.taps
