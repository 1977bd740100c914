"""What the solver does while nobody is waiting for it."""

from dataclasses import dataclass

from bastion.core.command import BotCommand
from bastion.core.context import Context
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class SolverEnv:
    workers: WorkerPool
    stock: DealStock


class RunIdleWork(BotCommand[None]):
    async def run(self, context: Context) -> None:
        context.env(SolverEnv).workers.rest()
        context.env(SolverEnv).stock.grow_later()
