"""CPU for a whole tap, workers included, with 50 players at once, against the floor bot."""

from statistics import mean, median

from benchmarks.floor_bot import PICTURE_BYTES
from benchmarks.rig.replaying import boards_of, replaying_floor
from benchmarks.rig.report import Report
from tests.support import tables
from tests.support.routes import Route, routes

PLAYERS, ROUNDS = 50, 7
TARGET = 2.2


async def measure(report: Report) -> None:
    """Each round, every player wins a game of a deal that the solver has already finished with."""
    deals = routes(PLAYERS)
    taps = sum(len(route.clicks) for route in deals)
    async with tables.bastion(deals) as bastion, tables.floor() as floor:
        boards = await boards_of(bastion, deals)
        async with replaying_floor(boards) as replaying:
            rounds = [
                [await cost_of_winning(table, deals) / taps for table in (bastion, floor, replaying)]
                for _ in range(ROUNDS)
            ]
    ours, floors, replayed = map(median, zip(*rounds, strict=True))
    size = mean(len(file) for board in boards for file in board.files.values())
    report.note("Taps a round, the winning ones too", f"{taps:,}, median of {ROUNDS} rounds")
    report.compare("Mean picture, against the floor bot's file", size / 1000, PICTURE_BYTES / 1000, "KB")
    report.compare("CPU a tap", ours, floors, "ms", at_most=TARGET)
    report.compare("Against the floor bot sending our messages", ours, replayed, "ms")


async def cost_of_winning(table: tables.Table, deals: list[Route]) -> float:
    players = await table.seat(deals)
    return await table.cpu_during(player.win() for player in players)
