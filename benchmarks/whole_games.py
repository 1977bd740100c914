"""CPU for whole games of deals never seen before: rating each deal, the taps, and proving par."""

import asyncio

from benchmarks.loopback import until
from benchmarks.rig import databases, tables
from benchmarks.rig.report import Report
from benchmarks.rig.routes import routes

PLAYERS = 50
_SECONDS_FOR_PAR = 1800
_BACKGROUND_NICENESS = 19


async def measure(report: Report) -> None:
    deals = routes(PLAYERS)
    taps = sum(len(route.clicks) for route in deals)
    async with tables.floor() as floor:
        players = [floor.player(route) for route in deals]
        baseline = await floor.cpu_during(player.sit_down() for player in players)
        baseline += await floor.cpu_during(player.win() for player in players)
    async with tables.bastion() as table:
        players, start = [table.player(route) for route in deals], table.bot.cpu_seconds()
        dealing = 0.0
        for player in players:  # one by one, since a busy solver would deal some without rating them
            dealing += await table.cpu_during([player.sit_down()])
        await asyncio.gather(*(player.win() for player in players))
        proving = [worker for worker in table.bot.workers() if worker.nice() == _BACKGROUND_NICENESS]
        awaited = table.bot.cpu_seconds() - start - sum(sum(worker.cpu_times()[:2]) for worker in proving)
        unproven = "SELECT 1 FROM deals WHERE NOT is_par AND NOT searched"
        await until(lambda: not databases.query(table.database, unproven), _SECONDS_FOR_PAR)
        total = table.bot.cpu_seconds() - start
    report.note("Rating and dealing a game", f"{dealing / PLAYERS:.0f} ms")
    report.note("Proving its par, at the lowest priority", f"{(total - awaited) / PLAYERS * 1000:.0f} ms")
    report.compare("CPU a tap, with all but proving par", awaited * 1000 / taps, baseline / taps, "ms")
    report.compare("CPU a tap, with everything", total * 1000 / taps, baseline / taps, "ms")
