"""The services that reviews use."""

from dataclasses import dataclass

from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class ReviewsEnv:
    workers: WorkerPool
    book: DealBook
