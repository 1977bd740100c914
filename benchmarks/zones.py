"""A day's posts to 10,000 servers in 30 time zones, against the same in one, and the schedule at rest."""

import asyncio
import logging
import shutil
import sys
import time
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from benchmarks.rig.report import Report
from benchmarks.rig.simulating import prepare
from tests.simulation import clock
from tests.simulation.scene import Scene, open_scene

SERVERS, FEW = 10_000, 30
ZONES = [
    *(f"Etc/GMT{-hours:+}" for hours in range(-11, 13)),
    *("Asia/Kolkata", "Asia/Tehran", "Asia/Yangon", "Australia/Adelaide", "America/St_Johns", "Asia/Kabul"),
]
_HOUR = 3600


def main() -> None:
    """Measure on the simulated clock. The CPU time includes that of the simulated Discord."""
    logging.disable(logging.WARNING)
    report, costs = Report(), []
    with TemporaryDirectory() as folder:
        asyncio.run(prepare(prepared := Path(folder) / "prepared.db"))
        for number, (servers, zones) in enumerate(((SERVERS, ["UTC"]), (SERVERS, ZONES), (FEW, ["UTC"]))):
            database = Path(shutil.copy(prepared, Path(folder) / f"{number}.db"))
            costs.append(clock.run(_live_a_day(database, servers, zones)))
    (in_one, idle), (in_many, _), (_, idle_with_few) = costs
    report.compare(f"CPU a post, {len(ZONES)} zones against one", in_many, in_one, "ms", at_most=1.3)
    report.compare(f"CPU at rest, {SERVERS:,} servers against {FEW}", idle, idle_with_few, "ms", at_most=1.3)
    sys.exit(bool(report.missed))


async def _live_a_day(database: Path, servers: int, zones: Sequence[str]) -> tuple[float, float]:
    """Return milliseconds of CPU: for each post of a whole day, and for the half hour between two hours."""
    async with open_scene(database, servers=servers, players=1, is_set_up=False) as scene:
        await _as_if_posted(scene, zones)
        await scene.process.kill()
        await scene.process.start()
        await asyncio.sleep(300)  # while each server's first post is planned
        began, quiet = time.process_time(), []
        for _ in range(24):
            await asyncio.sleep(_HOUR / 2)
            before = time.process_time()
            await asyncio.sleep(_HOUR / 2)
            quiet.append(time.process_time() - before)
        spent = time.process_time() - began
        if any(len(scene.fake.channels[str(server.channel_id)]) != 1 for server in scene.fake.servers):
            raise LookupError("a server did not get exactly one post")
        return 1000 * spent / servers, 1000 * median(quiet)


async def _as_if_posted(scene: Scene, zones: Sequence[str]) -> None:
    db, zoned = scene.db, list(zip(scene.fake.servers, cycle(zones), strict=False))
    await db.write_many(
        "INSERT INTO servers (id, channel_id, hour, zone) VALUES ($1, $2, 0, $3)",
        [(server.id, server.channel_id, zone) for server, zone in zoned],
    )
    await db.write_many(
        "INSERT INTO posts (server_id, day, channel_id, sent_at, message_id) VALUES ($1, $2, $3, 0, 1)",
        [
            (server.id, str(clock.now().astimezone(ZoneInfo(zone)).date()), server.channel_id)
            for server, zone in zoned
        ],
    )


if __name__ == "__main__":
    main()
