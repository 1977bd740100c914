"""The services that whole games use."""

from dataclasses import dataclass

from bastion.services.calendar import Calendar
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.hints import Adviser
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class PracticeEnv:
    workers: WorkerPool
    book: DealBook
    stock: DealStock
    calendar: Calendar
    adviser: Adviser
