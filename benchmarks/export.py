"""The memory that an export adds to the bot, for 10,000 games and for 25,000."""

import asyncio

from benchmarks.growth import add_won_games
from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.routes import routes

GAMES, MOST_MEGABYTES = (10_000, 25_000), 15
_PLAYER, _NEWCOMER = 1, 2


async def measure(report: Report) -> None:
    deals = routes(50)
    for games in GAMES:
        with databases.temporary(deals) as database:
            add_won_games(database, deals, games, players=1)
            async with tables.bastion_on(database) as table:
                await _export(table, _NEWCOMER)  # so that what any first export loads is not counted
                before = most = table.bot.megabytes()
                exporting = asyncio.create_task(_export(table, _PLAYER))
                while not exporting.done():
                    most = max(most, table.bot.megabytes())
                    await asyncio.sleep(0.01)
                name = f"Added by {games:,} games, sent as {await exporting / 1e6:.1f} MB"
                report.compare(name, most - before, MOST_MEGABYTES, "MB", at_most=1)


async def _export(table: tables.Table, user: int) -> int:
    reply = await table.discord.click(user, await table.discord.slash(user, "privacy"), "Export")
    (file,) = reply.files.values()
    return len(file)
