"""A day's posts to 10,000 servers in 30 time zones, against the same in one, and the schedule at rest."""

import signal
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median
from zoneinfo import ZoneInfo

import psutil  # type: ignore[import-untyped, unused-ignore]

from benchmarks import hurried_bot
from benchmarks.hurried_bot import DONE, IDLE_ROUNDS, STEP
from benchmarks.rig.report import Report
from tests.support import databases
from tests.support.loopback import BotProcess, Loopback, until

SERVERS, FEW, IDLE_SPELLS = 10_000, 30, 21
ZONES = [
    *(f"Etc/GMT{-hours:+}" for hours in range(-11, 13)),
    *("Asia/Kolkata", "Asia/Tehran", "Asia/Yangon", "Australia/Adelaide", "America/St_Johns", "Asia/Kabul"),
]


async def measure(report: Report) -> None:
    (in_one, _), (in_many, idle), (_, idle_with_few) = [
        await costs(servers, zones) for servers, zones in ((SERVERS, ["UTC"]), (SERVERS, ZONES), (FEW, ZONES))
    ]
    report.compare(f"CPU a post, {len(ZONES)} zones against one", in_many, in_one, "ms", at_most=1.3)
    report.compare(
        f"CPU an idle round, {SERVERS:,} servers against {FEW}", idle, idle_with_few, "ms", at_most=1.3
    )


async def costs(servers: int, zones: Sequence[str]) -> tuple[float, float]:
    """Milliseconds in the bot's own process: for each post of a whole day, and for each round with none."""
    start = datetime.combine(databases.today(), time(12), UTC)
    with databases.temporary() as database:
        async with Loopback(servers) as discord:
            clocks = dict(
                zip((server.id for server in discord.servers), map(ZoneInfo, cycle(zones)), strict=False)
            )
            databases.subscribe(database, discord.servers)
            _as_if_posted(database, clocks, start)
            discord.clock.set(start)
            bot = await discord.start_bot(database, [hurried_bot.__file__], BASTION_BACKUP_DAYS="0")
            await until(
                lambda: not databases.query(database, "SELECT 1 FROM servers WHERE due_at = 0 LIMIT 1"), 120
            )
            before = _cpu(bot)
            for step in range(1, timedelta(days=1) // STEP + 1):
                now = start + step * STEP
                owed = sum(
                    now.astimezone(each).date() > start.astimezone(each).date() for each in clocks.values()
                )
                await _look(bot, signal.SIGUSR1)
                await until(lambda owed=owed: discord.rest.posts_asked_for >= owed, 900)  # type: ignore[misc]
            posting = _cpu(bot) - before
            await until(lambda: not databases.query(database, "SELECT 1 FROM posts WHERE message_id IS NULL"))
            await _look(bot, signal.SIGUSR2)  # the first of these rounds plans tomorrow's posts
            idle = []
            for _ in range(IDLE_SPELLS):
                before = _cpu(bot)
                await _look(bot, signal.SIGUSR2)
                idle.append(_cpu(bot) - before)
            if [len(discord.rest.posts[server]) for server in discord.servers] != [1] * servers:
                raise LookupError("a server did not get exactly one post")
            return posting / servers, median(idle) / IDLE_ROUNDS


def _as_if_posted(database: Path, clocks: dict[int, ZoneInfo], now: datetime) -> None:
    with databases.connect(database) as connection:
        connection.execute("BEGIN")
        connection.executemany(
            "UPDATE servers SET zone = ? WHERE id = ?", [(each.key, id_) for id_, each in clocks.items()]
        )
        connection.executemany(
            """INSERT INTO posts (server_id, day, channel_id, sent_at, message_id)
               SELECT id, ?, channel_id, 0, 1 FROM servers WHERE id = ?""",
            [(str(now.astimezone(each).date()), id_) for id_, each in clocks.items()],
        )
        connection.execute("COMMIT")


async def _look(bot: BotProcess, how: signal.Signals) -> None:
    looks = bot.log.count(DONE)
    bot.send_signal(how)
    await until(lambda: bot.log.count(DONE) > looks, 120)


def _cpu(bot: BotProcess) -> float:
    """Without the workers, which stock deals meanwhile."""
    return 1000 * float(sum(psutil.Process(bot.pid).cpu_times()[:2]))
