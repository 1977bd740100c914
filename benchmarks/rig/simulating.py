"""Run one part of the `sending` benchmark on whichever Bastion is on the path, and print JSON."""

import asyncio
import json
import logging
import shutil
import sys
from collections.abc import Callable
from datetime import timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bastion.app import App
from bastion.engine.puzzles import mini
from data import puzzles
from data.address import Address
from data.storage import open_database
from tests.simulation import clock, old_posts
from tests.simulation.evening import Evening
from tests.workers import InThisProcess

MESSAGES = 1000
SERVERS, DAYS, SECONDS = 12, 365, 600


async def prepare(database: Path) -> None:
    """Store the days around the simulation's, so that no run need make them again."""
    app = App(await open_database(database), InThisProcess(1), lambda: clock.START)
    try:
        for days in range(-1, 4):
            await app.calendar.deal_of(day := clock.START.date() + timedelta(days))
            await puzzles.add_mini(app.db, day, mini(day).write())
    finally:
        await app.close()


def evenings(new_database: Callable[[int], Address], shards: int) -> dict[str, float]:
    messages = wrong = 0
    for seed in count():
        outcome = Evening(new_database(seed), seed, shards).run()
        messages, wrong = messages + outcome.messages, wrong + len(outcome.wrong)
        for name, why in list(outcome.wrong.items())[:1]:
            print(f"    seed {seed}: {name}: {why[:200]!r}", file=sys.stderr)
        if messages >= MESSAGES:
            break
    return {"messages": messages, "wrong": wrong, "seeds": seed + 1}


def run(what: str, database: Path) -> dict[str, float]:
    asyncio.run(prepare(database))
    if what == "evenings":
        return evenings(lambda seed: Path(shutil.copy(database, database.with_name(f"{seed}.db"))), 1)
    if what == "evenings_on_postgres":
        from tests.support.loopback.cluster import Cluster

        with Cluster("fsync=off") as cluster:
            template = cluster.copy_of(database).name
            return evenings(lambda _: cluster.create(template), 3)
    is_constant = what == "constant_429s"
    mending = old_posts.mend(database, servers=SERVERS, days=DAYS, seconds=SECONDS, is_constant=is_constant)
    seconds, invalid, mended = clock.run(mending)
    return {"seconds": round(seconds, 1), "invalid": invalid, "mended": mended}


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as folder:
        print(json.dumps(run(sys.argv[1], Path(folder) / "bastion.sqlite3")))
