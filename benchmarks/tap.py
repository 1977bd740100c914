"""CPU for a whole tap, workers included, with 50 players at once, against the floor bot."""

from statistics import median

from benchmarks.rig import tables
from benchmarks.rig.report import Report
from benchmarks.rig.routes import Route, routes

PLAYERS, ROUNDS = 50, 7


async def measure(report: Report) -> None:
    """Each round, every player wins a game of a deal that the solver has already finished with."""
    deals = routes(PLAYERS)
    taps = sum(len(route.clicks) for route in deals)
    async with tables.bastion(deals) as bastion, tables.floor() as floor:
        ours, floors = [], []
        for _ in range(ROUNDS):
            ours.append(await cost_of_winning(bastion, deals) / taps)
            floors.append(await cost_of_winning(floor, deals) / taps)
    report.note("Taps a round, the winning ones too", f"{taps:,}, median of {ROUNDS} rounds")
    report.compare("CPU a tap", median(ours), median(floors), "ms", at_most=2)


async def cost_of_winning(table: tables.Table, deals: list[Route]) -> float:
    players = await table.seat(deals)
    return await table.cpu_during(player.win() for player in players)
