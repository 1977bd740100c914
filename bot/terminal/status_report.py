"""`bastion status`: how the bot is used and what is wrong, read without changing anything."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from bastion.features.servers.settings import read_failure
from bot.heartbeat import SECONDS_UNTIL_MISSING
from bot.problems import Problem
from bot.settings import Settings, load_settings
from cogs.kit.job_runner import STALLED_SECONDS
from cogs.servers.problems import failure_words
from data import jobs, processes, retention, schema, stock, usage
from data.processes import StoredProcess

Status = dict[str, Any]

_DAYS = 7


def show(*, as_json: bool) -> None:
    settings, now = load_settings(), datetime.now(UTC)
    if not (version := settings.storage.format()):
        raise Problem(f"There is no database at {settings.database} yet. Check BASTION_DATABASE.")
    if version < len(schema.migrations()):
        raise Problem(f"{settings.database} is from an older Bastion. `bastion run` will upgrade it.")
    status = asyncio.run(_gather(settings, version, now))
    print(
        json.dumps(status, default=lambda when: when.isoformat())
        if as_json
        else "\n".join(_lines(status, now))
    )


async def _gather(settings: Settings, version: int, now: datetime) -> Status:
    db = await settings.storage.connect()
    try:
        size, totals, listed = await db.size(), await usage.totals(db), await processes.listed(db)
        days = await usage.by_day(db, [now.date() - timedelta(back) for back in range(_DAYS)])
        failing, stocked = await usage.failing_servers(db), await stock.counts(db)
        backlog = await jobs.backlog(db, jobs.Shards(), int(now.timestamp()))
    finally:
        await db.close()
    running = [each for each in listed if abs(now.timestamp() - each.seen_at) < SECONDS_UNTIL_MISSING]
    return {
        "database": {"address": str(settings.database), "format": version, "bytes": size},
        **totals._asdict(),
        "days": [day._asdict() for day in days],
        "failing_posts": _by_cause(failing),
        "jobs": _jobs(backlog, int(now.timestamp())),
        "backup": _backup(settings, running, now),
        "solver_queue": sum(each.solver_queue for each in running) if running else None,
        "stock": stocked,
        "processes": [_process(each) for each in running],
    }


def _by_cause(failing: list[usage.FailingServer]) -> list[Status]:
    causes = defaultdict(list)
    for server in failing:
        causes[read_failure(server.failure).cause].append(server)
    return [
        {
            "cause": cause,
            "servers": len(servers),
            "paused": sum(server.paused for server in servers),
            "latest": {
                "server": str(servers[0].id),  # JSON's readers round so large a number
                "at": _time(servers[0].failed_at),
                "words": failure_words(read_failure(servers[0].failure)),
            },
        }
        for cause, servers in sorted(causes.items(), key=lambda pair: -len(pair[1]))
    ]


def _jobs(backlog: list[jobs.Backlog], now: int) -> Status:
    oldest = max(backlog, key=lambda kind: jobs.oldest_seconds([kind], now), default=None)
    return {
        "due": sum(kind.jobs for kind in backlog),
        "oldest_due_seconds": jobs.oldest_seconds(backlog, now),
        "oldest_kind": oldest and oldest.kind,
        "last_error": oldest and oldest.last_error,
    }


def _backup(settings: Settings, running: list[StoredProcess], now: datetime) -> Status:
    failure = next((each.backup_failure for each in running if each.backup_failure), None)
    try:
        last = retention.newest_daily(settings.storage.stem, settings.daily_backups, now.date())
    except OSError as error:
        last, failure = None, f"Cannot read {settings.daily_backups}: {error.strerror}."
    return {
        "is_on": bool(settings.backup_days),
        "file": last and str(last.path),
        "made_at": last and last.written.replace(microsecond=0),
        "failure": failure,
    }


def _process(process: StoredProcess) -> Status:
    return {
        "name": process.name,
        "shard_count": process.shard_count,
        "shard_ids": json.loads(f"[{process.shard_ids}]"),
        "servers": process.servers,
        "solver_queue": process.solver_queue,
        "ailing": process.ailing.split(",") if process.ailing else [],
        "seen_at": _time(process.seen_at),
    }


def _lines(status: Status, now: datetime) -> Iterator[str]:
    database, queue = status["database"], status["solver_queue"]
    sections = {
        "Bot": [_process_line(each, now) for each in status["processes"]] or ["not running"],
        "Database": [f"{database['address']}, {database['bytes'] / 1e6:,.1f} MB"],
        "Backup": _backup_lines(status["backup"], now),
        "Solver": [f"{queue or 0:,} in the queue, {sum(status['stock'].values()):,} deals in stock"],
        "Servers": [
            "{servers:,} in all, {posting:,} with a daily post, {paused:,} paused".format_map(status)
        ],
        "Posts": _post_lines(status["failing_posts"], now),
        "Jobs": [_jobs_line(status["jobs"], now)],
        "Players": [f"{status['players']:,}"],
        "Games": [f"{status['games']:,}"],
    }
    for name, lines in sections.items():
        yield from (f"{'' if place else name + ':':<10}{line}" for place, line in enumerate(lines))
    yield f"\n{'Day (UTC)':<10}" + "".join(
        f"{name:>11}" for name in ("Servers", "Players", "Came back", "Games", "Won")
    )
    for day, *counts in map(dict.values, status["days"]):
        yield f"{day}" + "".join(f"{count:>11,}" for count in counts)


def _process_line(process: Status, now: datetime) -> str:
    health = f"UNWELL ({', '.join(process['ailing'])})" if process["ailing"] else "well"
    shards = f"shards {len(process['shard_ids'])} of {process['shard_count']}"
    return f"{health}: {process['name']}, {shards}, heard from {_ago(process['seen_at'], now)}"


def _backup_lines(backup: Status, now: datetime) -> list[str]:
    failing = [f"FAILING: {backup['failure']}"] if backup["failure"] else []
    if backup["file"]:
        return [*failing, f"{_ago(backup['made_at'], now)}, {backup['file']}"]
    return failing or ["none yet on this machine" if backup["is_on"] else "daily backups are off"]


def _jobs_line(backlog: Status, now: datetime) -> str:
    line, seconds = f"{backlog['due'] or 'none'} due", backlog["oldest_due_seconds"]
    if seconds:
        line += f", the oldest ({backlog['oldest_kind']}) since {_ago(now - timedelta(seconds=seconds), now)}"
    line += f": {backlog['last_error']}" if backlog["last_error"] else ""
    return f"STALLED: {line}" if seconds >= STALLED_SECONDS else line


def _post_lines(failing: list[Status], now: datetime) -> list[str]:
    return [
        f"FAILING in {each['servers']:,}, last {_ago(each['latest']['at'], now)} "
        f"in server {each['latest']['server']}: {each['latest']['words']}"
        for each in failing
    ] or ["none failing"]


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _ago(when: datetime, now: datetime) -> str:
    seconds = max(int((now - when).total_seconds()), 0)
    for unit, length in (("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds // length} {unit} ago"
    return f"{seconds} s ago"
