"""200 players, each tapping once in 2 s, against the floor bot."""

import gc

from benchmarks.rig.report import Report
from tests.support import tables
from tests.support.crowds import Tally, tap_steadily
from tests.support.routes import routes

PLAYERS, DEALS, ROUNDS, SECONDS = 200, 50, 12, 4


async def measure(report: Report) -> None:
    """The bots take short turns, so that a slow spell of the machine falls on both."""
    deals, ours, floors = routes(DEALS), Tally(), Tally()
    async with tables.bastion(deals) as bastion, tables.floor() as floor:
        players, floor_players = await bastion.seat(deals, PLAYERS), await floor.seat(deals, PLAYERS)
        for _ in range(ROUNDS):
            for crowd, tally in (players, ours), (floor_players, floors):
                gc.collect()  # or the simulator pauses for 50 ms in one bot's turn
                await tap_steadily(crowd, SECONDS, tally=tally)
    report.none("Taps missed or refused", ours.failed, ours.taps)
    report.compare("Median wait", ours.percentile(0.5), floors.percentile(0.5), "ms")
    report.compare("99th percentile", ours.percentile(0.99), floors.percentile(0.99), "ms", at_most=5)
