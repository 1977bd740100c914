"""Work that the bot has to do, now or later, and when to try it again.

A feature adds a job in the transaction that causes it. The runner (cogs/kit/job_runner.py) calls the
function that was registered for its kind, which reads the present state. So running a job early or twice
must do no harm.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bastion.core.bot_command import bot_command
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.events import Event
from data import jobs
from data.jobs import LONGEST_RETRY, NewJob
from data.jobs import Job as Job
from data.jobs import JobKey as JobKey
from data.jobs import Priority as Priority
from data.jobs import Shards as Shards

FIRST_RETRY = 25  # seconds
CLOCKS_MAY_DIFFER = 60  # seconds, between the machines that share a database
_LONGEST_AFTER_A_RATE_LIMIT = 16  # unless Discord asks for more
# A refused job is tried as any other for an hour, then hourly for a day, then daily for a month.
_QUICK_TRIES, _HOURLY_TRIES, _DAILY_TRIES = 22, 24, 30


@dataclass(frozen=True, slots=True)
class JobsAdded(Event):
    due_at: int  # of the earliest


async def add(
    change: Change,
    key: JobKey,
    *,
    at: int | None = None,
    gather_seconds: int = 0,
    priority: Priority = Priority.TODAY,
    player_id: int | None = None,
) -> None:
    """Add a job, or join the one that is waiting with that key.

    It is due `at` that time, or else once news has gathered. One with a `player_id` goes with that player.
    """
    due_at = now_in(change) + gather_seconds if at is None else at
    await add_all(change, [NewJob(key, due_at, priority, gather_seconds, player_id)])


async def add_all(change: Change, new: Sequence[NewJob]) -> None:
    if new:
        await jobs.add(change.db, new, now_in(change))
        await change.publish(JobsAdded(min(job.due_at for job in new)))


async def add_missing(context: Context, keys: Sequence[JobKey], *, are_players: bool = False) -> None:
    """Add recurring jobs that rows from an older format, or from outside the bot, do not have yet."""
    if keys:
        async with context.changes.begin() as change:
            await add_all(
                change,
                [NewJob(key, context.now, player_id=key.item_id if are_players else None) for key in keys],
            )


async def retry_now(change: Change, server_id: int, key: JobKey | None = None) -> None:
    """Stop backing off from a server's failing jobs, or from one of them."""
    if await jobs.retry_now(change.db, server_id, now_in(change), key):
        await change.publish(JobsAdded(now_in(change)))


def now_in(change: Change) -> int:
    return int(change.now.timestamp())


@bot_command
async def note_new_access(context: Context, server_id: int) -> None:
    """Try a server's failing jobs at once, since the bot's permissions there have changed."""
    async with context.change(server_id) as change:
        await retry_now(change, server_id)


@bot_command
async def add_job(context: Context, key: JobKey) -> None:
    async with context.changes.begin(key.server_id) as change:
        await add(change, key)


@bot_command
async def list_due(
    context: Context, shards: Shards, most: int, old_held_in: Collection[int] | None
) -> tuple[list[Job], int | None]:
    """List the first jobs that are due, and say when the next of the others will be."""
    now = context.now
    return (
        await jobs.due(context.db, shards, now, most, old_held_in),
        await jobs.next_due_at(context.db, shards, now),
    )


@bot_command
async def list_due_in_server(context: Context, server_id: int) -> list[Job]:
    return await jobs.due_in_server(context.db, server_id, context.now)


@bot_command
async def replan_for_the_clock(context: Context) -> None:
    """Make due every job that was planned by a clock that ran ahead. Each then finds its right time."""
    ahead = context.now + CLOCKS_MAY_DIFFER
    if await jobs.is_any_planned_after(context.db, ahead):
        async with context.changes.begin() as change:
            await jobs.replan(change.db, ahead, context.now)


@bot_command
async def finish(context: Context, job: Job, next_at: int | None) -> None:
    await jobs.finish(context.db, job, context.now, next_at)


@bot_command
async def put_off(context: Context, job: Job, error: str, asked_seconds: float | None = None) -> int:
    """Plan another try after a passing failure, no sooner than Discord asked. Return its time."""
    if asked_seconds is None:
        until = context.now + _doubling(FIRST_RETRY, job.tries, LONGEST_RETRY)
    else:
        wait = max(asked_seconds, _doubling(1, job.tries, _LONGEST_AFTER_A_RATE_LIMIT))
        until = math.ceil(context.clock().timestamp() + wait)
    await jobs.put_off(context.db, job, context.now, until, error)
    return until


@bot_command
async def wait_for_access(
    context: Context, job: Job, error: str, admins_code: int | None, seconds: float | None = None
) -> None:
    """Plan another try after a refusal. With Discord's code for it, the server's admins are told."""
    wait = _wait_for_access(job.tries) if seconds is None else int(seconds)
    until = None if wait is None else context.now + wait
    await jobs.refuse(context.db, job, context.now, until, error, admins_code)


def _wait_for_access(tries: int) -> int | None:
    if tries < _QUICK_TRIES:
        return _doubling(FIRST_RETRY, tries, LONGEST_RETRY)
    if tries < _QUICK_TRIES + _HOURLY_TRIES:
        return 3600
    return 86400 if tries < _QUICK_TRIES + _HOURLY_TRIES + _DAILY_TRIES else None


def _doubling(first: int, tries: int, longest: int) -> int:
    return min(first << min(tries, 10), longest)
