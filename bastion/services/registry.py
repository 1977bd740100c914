"""The services that commands use, as one typed set."""

from dataclasses import dataclass
from typing import cast

from bastion.core.context import Context
from bastion.services.calendar import Calendar
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.hints import Adviser
from bastion.services.solver.puzzle_stock import PuzzleStock
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True, kw_only=True)
class Services:
    workers: WorkerPool
    book: DealBook
    deal_stock: DealStock
    puzzle_stock: PuzzleStock
    calendar: Calendar
    adviser: Adviser


def services(context: Context) -> Services:
    """Return the services. The core carries them untyped, since it may not import them."""
    return cast(Services, context.services)
