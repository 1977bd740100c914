"""A tap on PostgreSQL against one on SQLite; then `kill -9` of the bot, and of the server, under load."""

import asyncio
import random
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from statistics import median

import psutil  # type: ignore[import-untyped, unused-ignore]

from benchmarks.rig.report import Report
from benchmarks.tap import PLAYERS, ROUNDS
from data.address import PostgresUrl
from data.storage import storage_at
from tests.support import databases, tables
from tests.support.crowds import Tally, kill_under_load
from tests.support.loopback import Loopback
from tests.support.loopback.cluster import Cluster, programs
from tests.support.players import Player
from tests.support.routes import Route, routes

BOT_KILLS, SERVER_KILLS = 100, 10


async def measure(report: Report) -> None:
    if not programs():
        report.note("Skipped", "PostgreSQL is not installed")
        return
    deals = routes(PLAYERS)
    with Cluster() as cluster:  # as installed, so each commit waits for the disk
        async with _table_on(cluster, deals) as (table, url):
            await _taps(report, cluster, table, url, deals)
            players, chance = await table.seat(deals), random.Random(9)
            await _kill_the_server(report, cluster, table, url, players, chance)
            await _kill_the_bot(report, table, url, players, chance)


@asynccontextmanager
async def _table_on(cluster: Cluster, deals: list[Route]) -> AsyncIterator[tuple[tables.Table, PostgresUrl]]:
    with databases.temporary(deals) as database:
        url = await asyncio.to_thread(cluster.copy_of, database)
        async with Loopback() as discord:
            bot = await discord.start_bot(database, shards=None, **_settings(url))
            await asyncio.sleep(3)  # until discord.py calls itself ready
            yield tables.Table(discord, bot, database), url


def _settings(url: PostgresUrl) -> dict[str, str]:
    return {"BASTION_DATABASE": url.whole, "BASTION_BACKUP_DAYS": "0", "BASTION_BACKUP_FOLDER": "backups"}


async def _taps(
    report: Report, cluster: Cluster, table: tables.Table, url: PostgresUrl, deals: list[Route]
) -> None:
    taps = sum(len(route.clicks) for route in deals)
    ours, on_sqlite = [], []
    log_before = cluster.sql("SELECT pg_current_wal_lsn()")
    cpu_before = cluster.cpu_seconds()
    async with tables.bastion(deals) as baseline:
        for _ in range(ROUNDS):
            ours.append(await _cost_in_the_bot(table, deals) / taps)
            on_sqlite.append(await _cost_in_the_bot(baseline, deals) / taps)
    cpu = (cluster.cpu_seconds() - cpu_before) * 1000 / taps / ROUNDS
    log = int(cluster.sql(f"SELECT pg_current_wal_lsn() - '{log_before}'")) / taps / ROUNDS
    report.compare("The bot's CPU a tap, against SQLite", median(ours), median(on_sqlite), "ms", at_most=1.5)
    report.note("The server's CPU a tap, with dealing", f"{cpu:.2f} ms")
    report.note("Its write-ahead log a tap", f"{log:,.0f} bytes")
    report.note(
        "A won game's row",
        cluster.sql("SELECT round(avg(pg_column_size(games))) FROM games", url.name) + " bytes",
    )


async def _cost_in_the_bot(table: tables.Table, deals: list[Route]) -> float:
    """Milliseconds, without the workers, whose searches would hide the difference."""
    players, bot = await table.seat(deals), psutil.Process(table.bot.pid)
    before = sum(bot.cpu_times()[:2])
    await asyncio.gather(*(player.win() for player in players))
    return float(sum(bot.cpu_times()[:2]) - before) * 1000


async def _kill_the_server(
    report: Report,
    cluster: Cluster,
    table: tables.Table,
    url: PostgresUrl,
    players: Sequence[Player],
    chance: random.Random,
) -> None:
    tally, spoilt, stuck = Tally(), 0, 0
    for _ in range(SERVER_KILLS):
        is_over = asyncio.Event()
        tapping = asyncio.gather(*(_tap_until(is_over, tally, player) for player in players))
        await asyncio.sleep(chance.uniform(0.2, 1))
        await asyncio.to_thread(cluster.kill)
        await asyncio.sleep(0.5)
        is_over.set()
        await tapping
        await asyncio.to_thread(cluster.start)
        spoilt += await _count_spoilt(table, url, players)
        afterwards = Tally()
        await asyncio.gather(*map(afterwards.tap, players))
        stuck += afterwards.failed
    report.note("Moves seen, and taps refused in an outage", f"{len(tally.seconds):,} and {tally.refused:,}")
    report.none("Server kills: games that lost a seen move", spoilt, SERVER_KILLS * len(players))
    report.none("Server kills: taps with no answer in time", tally.missed, tally.taps)
    report.none("Server kills: first taps after it that failed", stuck, SERVER_KILLS * len(players))


async def _kill_the_bot(
    report: Report, table: tables.Table, url: PostgresUrl, players: Sequence[Player], chance: random.Random
) -> None:
    spoilt, seen = 0, sum(player.turns_seen for player in players)
    for _ in range(BOT_KILLS):
        await kill_under_load(table.bot, players, after=chance.uniform(0.01, 1))
        table.bot = await table.discord.start_bot(table.database, shards=None, **_settings(url))
        spoilt += await _count_spoilt(table, url, players)
    report.note("Moves seen", f"{sum(player.turns_seen for player in players) - seen:,}")
    report.none("Bot kills: games that lost a seen move", spoilt, BOT_KILLS * len(players))


async def _tap_until(is_over: asyncio.Event, tally: Tally, player: Player) -> None:
    while not is_over.is_set():
        await tally.tap(player)


async def _count_spoilt(table: tables.Table, url: PostgresUrl, players: Sequence[Player]) -> int:
    """Read from a backup, which is an SQLite file."""
    await asyncio.to_thread(storage_at(url).back_up, table.database, overwrite=True)
    return sum(not player.is_whole(table.database) for player in players)
