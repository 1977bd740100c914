"""`kill -9` at 100 random moments, while 50 players tap as fast as they are answered."""

import random

from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.crowds import kill_under_load
from tests.support.loopback import until
from tests.support.routes import routes

KILLS, PLAYERS = 100, 50
_FIRST_UNRATED_DEAL = 500_000


async def measure(report: Report) -> None:
    deals, chance = routes(PLAYERS), random.Random(9)
    spoilt = unanswered = damaged = orphaned = 0
    async with tables.bastion(deals) as table:
        players = await table.seat(deals)
        for kill in range(KILLS):
            # A deal that must be rated, so that there is a worker to leave behind.
            await table.discord.send_slash(next(table.users), "play", deal=_FIRST_UNRATED_DEAL + kill)
            await until(table.bot.workers)
            try:
                await kill_under_load(table.bot, players, after=chance.uniform(0.01, 1))
            except TimeoutError:
                orphaned += 1
            table.bot = await table.discord.start_bot(table.database)
            damaged += not databases.is_intact(table.database)
            for player in players:
                spoilt += not player.is_whole(table.database)
                unanswered += player.turns_stored(table.database) != player.turns_seen
    report.note("Moves seen", f"{sum(player.turns_seen for player in players):,}")
    report.note("Games a move ahead of their board at a kill", f"{unanswered:,}")
    report.none("Games that lost a move that was seen", spoilt, KILLS * PLAYERS)
    report.none("Integrity checks failed", damaged, KILLS)
    report.none("Kills that left a worker behind", orphaned, KILLS)
