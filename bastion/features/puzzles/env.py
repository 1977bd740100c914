"""The services that puzzles use."""

from dataclasses import dataclass

from bastion.features.puzzles.stock import PuzzleStock
from bastion.services.solver.worker_pool import WorkerPool


@dataclass(frozen=True)
class PuzzlesEnv:
    workers: WorkerPool
    stock: PuzzleStock
