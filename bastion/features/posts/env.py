"""The services that the daily post uses."""

from dataclasses import dataclass

from bastion.services.calendar import Calendar
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class PostsEnv:
    calendar: Calendar
    workers: WorkerPool
