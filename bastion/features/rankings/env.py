"""The services that rankings use."""

from dataclasses import dataclass

from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class RankingsEnv:
    workers: WorkerPool
