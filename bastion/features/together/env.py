"""The services that playing together uses."""

from asyncio import Lock
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from bastion.services.calendar import Calendar
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.hints import Adviser
from bastion.services.solver.worker_pool import WorkerPool


class TurnLock(Lock):
    """This is held for one game while a move is judged and saved."""

    used_revision = -1  # the last on which a move has landed


@dataclass(frozen=True)
class TogetherEnv:
    workers: WorkerPool
    book: DealBook
    stock: DealStock
    calendar: Calendar
    adviser: Adviser
    turn_locks: WeakValueDictionary[int, TurnLock] = field(default_factory=WeakValueDictionary, init=False)
