"""More work than the bot will take on. Here it takes only eight unanswered interactions."""

import asyncio

from benchmarks.loopback import Hang, until
from benchmarks.rig.databases import forget_lines
from benchmarks.rig.tables import Table
from tests.process.stage import ANSWER, IMPATIENT_BOT, frozen_workers, loopback


async def test_a_rush_plays_each_tap_once_or_not_at_all_and_passes(database, deals):
    async with loopback() as discord:
        table = Table(discord, await discord.start_bot(database, IMPATIENT_BOT), database)
        players = [(await table.seat([deal]))[0] for deal in deals * 3]
        for player in players[:8]:
            hang = discord.inject(Hang(route=ANSWER))
            await player.send_tap()
            await hang.struck()
        for player in players[8:]:
            await player.send_tap()
        # Discord never answers these, so the bot must give up on them to have room again.
        await until(lambda: table.bot.log.count("did not arrive") == 8)
        assert [player.turns_stored(database) for player in players] == [1] * 8 + [0] * 4
        for player in players:
            await player.tap()
            assert player.turns_seen == player.turns_stored(database) == 1
        assert "dropped 4 interactions" in table.bot.log


async def test_deferred_work_takes_no_room_from_taps(database, deals):
    forget_lines(database)
    async with loopback() as discord:
        table = Table(discord, await discord.start_bot(database, IMPATIENT_BOT), database)
        first, bystander, *askers = [(await table.seat(deals[:1]))[0] for _ in range(12)]
        await discord.click(first.user, first.board, "Hint")
        hints = []
        with frozen_workers(table.bot):
            for asker in askers:
                hints.append(await discord.send_click(asker.user, asker.board, "Hint"))
                await hints[-1].acknowledged()
            await bystander.tap()
        assert all(
            "Play hint" in reply.buttons for reply in await asyncio.gather(*(h.reply() for h in hints))
        )
