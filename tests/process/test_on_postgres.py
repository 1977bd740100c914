"""Two real bot processes on one PostgreSQL server, which is killed and frozen under them."""

import asyncio
from contextlib import suppress

import pytest

from data.storage import storage_at
from tests.process.stage import loopback
from tests.support.databases import subscribe
from tests.support.loopback import until
from tests.support.loopback.cluster import PASSWORD
from tests.support.players import NotABoard, Player


async def is_told_of_the_outage(player):
    """Within Discord's deadline, or the tap raises TimeoutError."""
    with pytest.raises(NotABoard, match="can't reach my database"):
        await player.tap()


async def tap_until_taken(player):
    for _ in range(100):
        with suppress(NotABoard):
            return await player.tap()
        await asyncio.sleep(0.1)
    raise AssertionError("the bot did not recover")


async def test_two_processes_share_players_and_posts_and_outlast_the_server(cluster, database, deals):
    async with loopback(servers=6, shards=2) as discord:
        subscribe(database, discord.servers)
        url = await asyncio.to_thread(cluster.copy_of, database)
        settings = {"BASTION_DATABASE": cluster.address(url.name), "BASTION_BACKUP_FOLDER": "backups"}
        bots = await asyncio.gather(
            *(discord.start_bot(database, shards=range(shard, shard + 1), **settings) for shard in range(2))
        )
        here, there = Player(discord, 7, deals[0]), Player(discord, 7, deals[0])
        await here.sit_down(discord.servers[0])
        await there.sit_down(discord.servers[1])
        for turn in range(1, 11):
            replies = await asyncio.gather(here.tap(), there.tap())
            assert sum("This board had changed" in reply.text for reply in replies) == 1
            assert here.turns_seen == there.turns_seen == turn
        sent = "SELECT count(message_id) FROM posts"
        await until(lambda: cluster.sql(sent, url.name) == "6" and "Backed up" in bots[0].log + bots[1].log)

        cluster.kill()
        try:
            await asyncio.gather(is_told_of_the_outage(here), is_told_of_the_outage(there))
        finally:
            await asyncio.to_thread(cluster.start)
        await tap_until_taken(here)
        with cluster.frozen():
            await asyncio.gather(is_told_of_the_outage(here), is_told_of_the_outage(there))
        await tap_until_taken(here)
        assert "This board had changed" in (await tap_until_taken(there)).text
        assert await asyncio.gather(*(bot.stop() for bot in bots)) == [0, 0]

    await asyncio.to_thread(storage_at(url).back_up, database, overwrite=True)
    assert here.turns_stored(database) == here.turns_seen == there.turns_seen == 12
    assert discord.rest.posts_asked_for == 6 and all(discord.rest.posts[server] for server in discord.servers)
    log = bots[0].log + bots[1].log
    assert log.count("Backed up") == 1 and "also run by" not in log and PASSWORD[-4:] not in log
