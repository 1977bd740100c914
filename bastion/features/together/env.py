"""The services that playing together uses."""

from asyncio import Lock
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bastion.services.calendar import Calendar
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.hints import Adviser
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class TogetherEnv:
    workers: WorkerPool
    book: DealBook
    stock: DealStock
    calendar: Calendar
    adviser: Adviser
    turn_locks: WeakValueDictionary[int, Lock] = field(
        default_factory=WeakValueDictionary, init=False
    )  # by game
