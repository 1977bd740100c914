"""Two processes, each with its own shards, on one database."""

import asyncio

from tests.process.stage import ledger, loopback
from tests.support.databases import is_intact, subscribe
from tests.support.loopback import until
from tests.support.players import Player


async def test_one_player_in_both_processes_and_one_post_a_server(database, deals):
    async with loopback(servers=6, shards=3) as discord:
        subscribe(database, discord.servers)
        await asyncio.gather(
            discord.start_bot(database, shards=range(2)), discord.start_bot(database, shards=range(2, 3))
        )
        here, there = Player(discord, 7, deals[0]), Player(discord, 7, deals[0])
        await here.sit_down(discord.servers[1])
        await there.sit_down(discord.servers[2])
        for turn in range(1, 21):
            replies = await asyncio.gather(here.tap(), there.tap())
            assert sum("This board had changed" in reply.text for reply in replies) == 1
            assert here.turns_seen == there.turns_seen == here.turns_stored(database) == turn

        await until(lambda: len(ledger(database)) == 6)
        assert await asyncio.gather(*(bot.stop() for bot in discord.bots)) == [0, 0]
    assert [len(discord.rest.posts[server]) for server in discord.servers] == [1] * 6
    assert discord.rest.posts_asked_for == 6  # no nonce had to hide a second
    assert is_intact(database)
