"""The all-time leaderboard of 5,000 players who have each won 365 days, against one day's."""

from statistics import median

from benchmarks.leaderboard import OURS, cost, store_wins
from benchmarks.rig.report import Report
from tests.support import databases, tables

PLAYERS, DAYS, ROUNDS = 5_000, 365, 5


async def measure(report: Report) -> None:
    with databases.temporary() as database:
        store_wins(database, dict.fromkeys(range(1, PLAYERS + 1), (OURS,)), DAYS, DAYS)
        async with tables.bastion_on(database) as table:
            costs = [[await cost(table, period) for period in ("all", "yesterday")] for _ in range(ROUNDS)]
    all_time, one_day = map(median, zip(*costs, strict=True))
    report.compare("CPU for all time, against one day", all_time, one_day, "ms", at_most=3)
