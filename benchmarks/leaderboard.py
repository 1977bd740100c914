"""One server's leaderboard among 100,000 players and a million results, and taps meanwhile."""

import asyncio
import random
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from datetime import timedelta
from pathlib import Path
from statistics import median

from benchmarks.rig.report import Report
from tests.support import databases, tables
from tests.support.crowds import tap_steadily
from tests.support.loopback import Server
from tests.support.routes import routes

PLAYERS, MEMBERS, RESULTS_EACH, DAYS = 100_000, 1_000, 10, 30
ROUNDS, ASKS, TAPPERS, SECONDS = 7, 20, 200, 16
IN_TEXT, IN_PICTURES = 1, 2  # who asks. A picture costs the same at any size, and would flatter a ratio
OURS, EVERYONES = Server(0), Server(PLAYERS)


async def measure(report: Report) -> None:
    deals, others = routes(50), PLAYERS - MEMBERS
    async with AsyncExitStack() as stack:
        both = []
        for size in (others, others // 10):
            database = stack.enter_context(databases.temporary(deals))
            add_results(database, MEMBERS + size)
            both.append(await stack.enter_async_context(tables.bastion_on(database)))
        large, small = both
        for period in ("yesterday", "all"):
            costs = [[await cost(table, period) for table in (large, small)] for _ in range(ROUNDS)]
            among_all, among_a_tenth = map(median, zip(*costs, strict=True))
            report.compare(
                f"CPU for {MEMBERS:,} members, {period}", among_all, among_a_tenth, "ms", at_most=2
            )

        players = await large.seat(deals, TAPPERS)
        quiet = await tap_steadily(players, SECONDS)
        for server, size in ((OURS, MEMBERS), (EVERYONES, PLAYERS)):
            asking = asyncio.create_task(ask_again_and_again(large, server))
            busy = await tap_steadily(players, SECONDS)
            report.note(f"All-time boards of {size:,}, back to back", f"{await asking * 1000:.0f} ms each")
            report.compare("  taps' p99 meanwhile", busy.percentile(0.99), quiet.percentile(0.99), "ms")
            report.none("  taps missed or refused meanwhile", busy.failed, busy.taps)


async def cost(table: tables.Table, period: str) -> float:
    return await table.cpu_during(ask(table, IN_TEXT, OURS, period) for _ in range(ASKS)) / ASKS


async def ask(table: tables.Table, player: int, server: Server, period: str) -> None:
    reply = await table.discord.slash(player, "leaderboard", server, period=period)
    if "🥇" not in reply.text:
        raise LookupError(f"nobody is ranked in {reply.text!r}")


async def ask_again_and_again(table: tables.Table, server: Server) -> float:
    """Seconds for each."""
    clock, asked = asyncio.get_running_loop().time, 0
    start = clock()
    while clock() < start + SECONDS:
        await ask(table, IN_PICTURES, server, "all")
        asked += 1
    return (clock() - start) / asked


def add_results(database: Path, players: int) -> None:
    """Servers of a thousand, whose members' rows are mixed together, and one more that holds everyone."""
    chance, ids = random.Random(4), range(1, players + 1)
    ours = set(chance.sample(ids, MEMBERS))
    homes = {each: OURS if each in ours else Server(1 + each % (players // MEMBERS)) for each in ids}
    store_wins(database, {each: (home, EVERYONES) for each, home in homes.items()}, DAYS, RESULTS_EACH)


def store_wins(database: Path, servers: Mapping[int, Sequence[Server]], days: int, wins_each: int) -> None:
    """For each player, in each of their servers, on some of the days up to yesterday."""
    chance, past = random.Random(4), [str(databases.today() - timedelta(back + 1)) for back in range(days)]
    with databases.connect(database) as connection:
        connection.execute("PRAGMA cache_size = -500000")
        connection.execute("BEGIN")
        for player, theirs in servers.items():
            connection.execute("INSERT INTO players (id, name) VALUES (?1, 'player ' || ?1)", (player,))
            connection.executemany(
                "INSERT INTO members (server_id, player_id) VALUES (?, ?)",
                [(each.id, player) for each in theirs],
            )
            connection.executemany(
                "INSERT INTO daily_wins (player_id, day, moves, aided, in_time) VALUES (?, ?, ?, ?, 1)",
                [
                    (player, day, chance.randint(33, 90), chance.random() < 0.2)
                    for day in chance.sample(past, wins_each)
                ],
            )
        connection.execute(
            """INSERT INTO results SELECT server_id, day, 'deal', player_id, moves, aided,
                   3300.0 / moves / (1 + aided), won_at, day, FALSE
               FROM daily_wins JOIN members USING (player_id) ORDER BY day, player_id"""
        )
        connection.execute(
            """INSERT INTO totals SELECT server_id, contest, player_id, sum(points), count(*), min(won_at)
               FROM results GROUP BY player_id, server_id"""
        )
        connection.execute(
            "UPDATE players SET preferences = ? WHERE id = ?", ('{"text_board": true}', IN_TEXT)
        )
        connection.execute("COMMIT")
