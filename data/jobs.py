"""The table of jobs."""

import secrets
from collections.abc import Collection, Iterable
from enum import IntEnum
from typing import NamedTuple

from data.database import Session
from data.exports import Section
from data.records import every


class JobKey(NamedTuple):
    kind: str
    server_id: int = 0  # 0 outside any server
    item_id: int = 0


class Priority(IntEnum):
    LIVE = 0  # someone is watching it
    TODAY = 1
    OLD = 2  # it gives way to all else, and nobody is alerted if it is slow


class NewJob(NamedTuple):
    key: JobKey
    due_at: int
    priority: Priority = Priority.TODAY
    gather_seconds: int = 0
    player_id: int | None = None


class Job(NamedTuple):
    kind: str
    server_id: int
    item_id: int
    priority: Priority
    version: int
    tries: int  # that have failed in a row

    @property
    def key(self) -> JobKey:
        return JobKey(self.kind, self.server_id, self.item_id)


class Shards(NamedTuple):
    """The shards whose jobs a process does."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def has(self, server_id: int) -> bool:
        return (server_id >> 22) % self.total in self.ids


class Backlog(NamedTuple):
    """The jobs of one kind that are due, or that a passing failure has put off."""

    kind: str
    jobs: int
    oldest_since: int | None  # leaving out old messages, which follow at Discord's pace
    last_error: str | None  # of one of them


class Blocked(NamedTuple):
    """Jobs of one kind that Discord refuses until an admin acts."""

    kind: str
    channel_id: int | None  # None unless they are messages
    code: int  # Discord's
    jobs: int


LONGEST_RETRY = 180  # seconds, for a passing failure or where there is news
ONE = "kind = $1 AND server_id = $2 AND item_id = $3"
_JOB = "SELECT kind, server_id, item_id, priority, version, tries FROM jobs"
_NO_FAILURES = "tries = 0, last_error = NULL, refused_code = NULL"

EXPORT = [Section("jobs", "kind, due_at", "jobs WHERE player_id = $1")]


async def add(db: Session, jobs: Iterable[NewJob], now: int) -> None:
    """Add jobs. One that is there already keeps the earlier time, unless it is backing off."""
    wanted = f"excluded.due_at + CASE WHEN jobs.tries > 0 THEN {LONGEST_RETRY} ELSE 0 END"
    await db.write_many(
        f"""INSERT INTO jobs (kind, server_id, item_id, due_at, waiting_since, priority, gather_seconds,
                              player_id, version, planned_at)
            VALUES ($1, $2, $3, $4, $4, $5, $6, $7, $8, $9)
            ON CONFLICT (kind, server_id, item_id) DO UPDATE
            SET due_at = {_least("jobs.due_at", wanted)},
                waiting_since = {_least("jobs.waiting_since", wanted)},
                priority = {_least("jobs.priority", "excluded.priority")},
                gather_seconds = excluded.gather_seconds, version = excluded.version""",
        [
            (*key, due_at, int(priority), gather_seconds, player_id, secrets.randbits(62), now)
            for key, due_at, priority, gather_seconds, player_id in jobs
        ],
    )


async def retry_now(db: Session, server_id: int, now: int, key: JobKey | None = None) -> bool:
    """Make a server's failing jobs due, or only the one with that key. Tell whether there were any."""
    only = "AND kind = $3 AND item_id = $4" if key else ""
    sql = f"""UPDATE jobs SET due_at = $2, waiting_since = $2, planned_at = $2, tries = 0
              WHERE server_id = $1 AND tries > 0 {only} RETURNING 1"""
    return bool(await db.write(sql, (server_id, now, *((key.kind, key.item_id) if key else ()))))


async def due(
    db: Session, shards: Shards, now: int, most: int, old_held_in: Collection[int] | None
) -> list[Job]:
    """List the first jobs that are due. Old ones are left out in the held servers, or in all for None."""
    priorities = "0, 1" if old_held_in is None else "0, 1, 2"
    held = f"AND NOT (priority = 2 AND server_id IN ({_listed(old_held_in)}))" if old_held_in else ""
    sql = f"""{_JOB} WHERE priority IN ({priorities}) AND due_at <= $1 AND {_in(shards)} {held}
              ORDER BY priority, due_at, item_id DESC LIMIT $2"""
    return await every(db, Job, sql, now, most)


async def due_in_server(db: Session, server_id: int, now: int) -> list[Job]:
    return await every(
        db, Job, f"{_JOB} WHERE server_id = $1 AND due_at <= $2 AND priority < 2", server_id, now
    )


async def next_due_at(db: Session, shards: Shards, now: int) -> int | None:
    sql = f"SELECT due_at FROM jobs WHERE due_at > $1 AND {_in(shards)} ORDER BY due_at LIMIT 1"
    row = await db.row(sql, (now,))
    return row[0] if row else None


async def finish(db: Session, job: Job, now: int, next_at: int | None) -> None:
    """Remove a job or plan its next run. If news came during this run, it is due again instead."""
    unchanged = f"{ONE} AND version = $4 RETURNING 1"
    if next_at is None:
        is_done = await db.write(f"DELETE FROM jobs WHERE {unchanged}", (*job.key, job.version))
    else:
        is_done = await db.write(
            f"""UPDATE jobs SET due_at = $5, waiting_since = $5, planned_at = $6, {_NO_FAILURES}
                WHERE {unchanged}""",
            (*job.key, job.version, next_at, now),
        )
    if not is_done:
        await db.write(
            f"""UPDATE jobs SET due_at = gather_seconds + $4, waiting_since = gather_seconds + $4,
                                planned_at = $4, {_NO_FAILURES} WHERE {ONE}""",
            (*job.key, now),
        )


async def put_off(db: Session, job: Job, now: int, until: int, error: str) -> None:
    """Plan another try after a passing failure. The job goes on counting as late."""
    sql = f"""UPDATE jobs SET due_at = $4, planned_at = $5, tries = tries + 1, last_error = $6,
                              refused_code = NULL WHERE {ONE}"""
    await db.write(sql, (*job.key, until, now, error))


async def refuse(db: Session, job: Job, now: int, until: int | None, error: str, code: int | None) -> None:
    """Plan another try after a refusal. Until then the job does not count as late."""
    sql = f"""UPDATE jobs SET due_at = $4, waiting_since = $4, planned_at = $5, tries = tries + 1,
                              last_error = $6, refused_code = $7 WHERE {ONE}"""
    await db.write(sql, (*job.key, until, now, error, code))


async def is_any_planned_after(db: Session, at: int) -> bool:
    return await db.row("SELECT 1 FROM jobs WHERE planned_at > $1 LIMIT 1", (at,)) is not None


async def replan(db: Session, planned_after: int, now: int) -> None:
    sql = "UPDATE jobs SET due_at = $2, waiting_since = $2, planned_at = $2 WHERE planned_at > $1"
    await db.write(sql, (planned_after, now))


async def backlog(db: Session, shards: Shards, now: int) -> list[Backlog]:
    sql = f"""SELECT kind, count(*), min(CASE WHEN priority < 2 THEN waiting_since END), max(last_error)
              FROM jobs WHERE waiting_since <= $1 AND {_in(shards)} GROUP BY kind ORDER BY kind"""
    return await every(db, Backlog, sql, now)


def oldest_seconds(backlog: Iterable[Backlog], now: int) -> int:
    """Return how long the oldest due job has waited."""
    return max((now - each.oldest_since for each in backlog if each.oldest_since is not None), default=0)


async def blocked(db: Session, server_id: int) -> list[Blocked]:
    sql = """SELECT kind, channel_id, refused_code, count(*)
             FROM jobs LEFT JOIN messages USING (kind, server_id, item_id)
             WHERE server_id = $1 AND refused_code IS NOT NULL
             GROUP BY kind, channel_id, refused_code ORDER BY min(priority), kind, channel_id"""
    return await every(db, Blocked, sql, server_id)


async def forget_server(db: Session, server_id: int) -> None:
    await db.write("DELETE FROM jobs WHERE server_id = $1", (server_id,))


def _in(shards: Shards) -> str:
    return f"(server_id >> 22) % {shards.total:d} IN ({_listed(shards.ids)})"


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(f"{number:d}" for number in sorted(numbers))


def _least(stored: str, new: str) -> str:
    """Return SQL for the smaller of two values, or for the new one if the stored one is NULL."""
    return f"CASE WHEN {stored} < {new} THEN {stored} ELSE {new} END"
