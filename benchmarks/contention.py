"""Winners who share servers, and deletions among them, all at once in three processes on PostgreSQL."""

import asyncio
import random
import time
from collections.abc import Awaitable
from statistics import median

from benchmarks.rig.report import Report
from tests.support import databases
from tests.support.loopback import Loopback, Reply
from tests.support.loopback.cluster import Cluster, programs
from tests.support.routes import route_of

PROCESSES, SERVERS, SERVERS_EACH = 3, 6, 4
WINNERS, LEAVERS, SECONDS = 90, 30, 3


async def measure(report: Report) -> None:
    if not programs():
        report.note("Skipped", "PostgreSQL is not installed")
        return
    with Cluster() as cluster, databases.temporary() as database:  # each commit waits for the disk
        [(deal,)] = databases.query(
            database, "SELECT deal FROM dailies WHERE day = ?", str(databases.today())
        )
        async with Loopback(SERVERS, PROCESSES) as discord:
            databases.subscribe(database, discord.servers)
            url = await asyncio.to_thread(cluster.copy_of, database)
            for shard in range(PROCESSES):
                await discord.start_bot(
                    database,
                    shards=range(shard, shard + 1),
                    BASTION_DATABASE=url.whole,
                    BASTION_BACKUP_DAYS="0",
                    BASTION_BACKUP_FOLDER="backups",
                )
            await asyncio.sleep(5)  # until each server has its post, which every win then edits
            waits = await _rush(discord, [str(move) for move in route_of(deal).moves])

        def count(query: str) -> int:
            return int(cluster.sql(f"SELECT count(*) FROM {query}", url.name))

        ranked = f"SELECT 1 FROM results WHERE player_id <= {WINNERS} GROUP BY player_id HAVING count(*) ="
        report.none("Wins refused", WINNERS - count(f"({ranked} {SERVERS_EACH}) AS whole"), WINNERS)
        report.none("Deletions refused", count(f"players WHERE id > {WINNERS}"), LEAVERS)
        report.note(
            "Deadlocks that the server found", cluster.sql("SELECT sum(deadlocks) FROM pg_stat_database")
        )
        report.note("An answer, median and slowest", f"{median(waits):.2f} s and {max(waits):.2f} s")


async def _rush(discord: Loopback, moves: list[str]) -> list[float]:
    """Bring each player to their last move or to the deletion's question, then let them all go."""
    chance, last_steps = random.Random(26), list[Awaitable[Reply]]()
    for user in range(1, WINNERS + LEAVERS + 1):
        for server in chance.sample(discord.servers, SERVERS_EACH):
            await discord.slash(user, "daily", server)
        if user <= WINNERS:
            await discord.slash(user, "move", server, moves=" ".join(moves[:-1]))
            last_steps.append(discord.slash(user, "move", server, moves=moves[-1]))
        else:
            await discord.slash(user, "move", server, moves=" ".join(moves))
            question = await discord.click(user, await discord.slash(user, "privacy", server), "Delete")
            yes = next(label for label in question.buttons if label.startswith("Delete"))
            last_steps.append(discord.click(user, question, yes))

    async def timed(step: Awaitable[Reply], delay: float) -> float:
        await asyncio.sleep(delay)
        started = time.perf_counter()
        await step
        return time.perf_counter() - started

    return await asyncio.gather(*(timed(step, chance.uniform(0, SECONDS)) for step in last_steps))
