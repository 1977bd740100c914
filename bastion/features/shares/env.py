"""The services that sharing uses."""

from dataclasses import dataclass

from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class SharesEnv:
    workers: WorkerPool
