"""Greeting a server that has just added the bot."""

from bastion.core.changes import Change
from bastion.features.servers.views import HELLO
from bastion.services import jobs
from bastion.services.jobs import JobKey


async def plan(change: Change, server_id: int) -> None:
    """Add the job that says hello. Its item is the time, so that a late one can be dropped."""
    await jobs.add(change, JobKey(HELLO, server_id, jobs.now_in(change)))
