"""CPU for a move at the table, against a tap in Discord on the same bot, with 50 players at once."""

from statistics import median

from benchmarks.rig.hosted import Hosted, hosting
from benchmarks.rig.report import Report
from benchmarks.tap import cost_of_winning
from tests.support.routes import Route, routes
from tests.support.sitters import Sitter

PLAYERS, ROUNDS = 50, 5


async def measure(report: Report) -> None:
    deals = routes(PLAYERS)
    moves = sum(len(route.moves) for route in deals)
    async with hosting(deals) as hosted:
        dragged, tapped = [], []
        for _ in range(ROUNDS):
            dragged.append(await _cost_at_the_table(hosted, deals) / moves)
            tapped.append(await cost_of_winning(hosted.table, deals) / moves)
    report.note("Moves a round, the winning ones too", f"{moves:,}, median of {ROUNDS} rounds")
    report.compare("CPU a move", median(dragged), median(tapped), "ms", at_most=0.5)


async def _cost_at_the_table(hosted: Hosted, deals: list[Route]) -> float:
    sitters = await hosted.sit(await hosted.table.seat(deals))
    cost = await hosted.table.cpu_during(map(_win, sitters, deals))
    for sitter in sitters:
        await sitter.leave()
    return cost


async def _win(sitter: Sitter, route: Route) -> None:
    for move in route.moves:
        await sitter.move(*move)
    if sitter.scene["state"] != "won":
        raise AssertionError(f"deal {route.deal} was not won")
