"""One group's game, played through two processes that share a PostgreSQL server."""

import asyncio

import aiohttp

from tests.process.stage import loopback
from tests.support.group_boards import post_board
from tests.support.loopback import until
from tests.support.relay import free_port
from tests.support.sitters import Sitter


async def test_a_table_on_one_process_plays_with_a_channel_on_another(cluster, database, deals):
    route, ports = deals[0], [free_port(), free_port()]
    first, second, third, *_ = (move for move in route.solution.moves if not move.goes_home)
    async with loopback(servers=2, shards=2) as discord, aiohttp.ClientSession() as http:
        address = cluster.address((await asyncio.to_thread(cluster.copy_of, database)).name)
        settings = {"BASTION_DATABASE": address, "BASTION_BACKUP_DAYS": "0"}
        await asyncio.gather(
            *(
                discord.start_bot(
                    database, shards=range(shard, shard + 1), BASTION_TABLE_PORT=str(port), **settings
                )
                for shard, port in enumerate(ports)
            )
        )
        board = await post_board(discord, 7, route.deal)
        link = (await discord.click(8, board, "Table")).buttons["Open the table"]["url"]
        sitter = Sitter(http, f"http://127.0.0.1:{ports[1]}")
        await sitter.keep_trying(link=link.partition("#")[2])

        await sitter.move(*first)
        await until(lambda: "user8 played" in board.text)
        game_id, revision = sitter.scene["board"]
        await (await discord.send_id(7, board, f"together-put:{game_id}.{revision}:{second}")).reply()
        while sitter.scene["board"] != [game_id, revision + 1]:
            await sitter.on_event()

        tap = await discord.send_id(9, board, f"together-put:{game_id}.{revision + 1}:{third}")
        await asyncio.gather(tap.reply(), sitter.move(*third))
        assert cluster.sql("SELECT count(*) FROM together_turns", address.rpartition("/")[2]) == "3"
        await sitter.leave()
