"""The real searches, without the cost of starting a process for each test."""

from functools import cache

from bastion.engine import puzzles
from bastion.services.solver import searches
from bastion.services.solver.worker_pool import WorkerPool

# These follow from their arguments alone, so tests can share their results.
_SHARED = {
    job: cache(job)
    for job in (searches.daily_deal, searches.solve_deal, searches.survey, puzzles.mini, puzzles.puzzle)
}


class InThisProcess(WorkerPool):
    async def _result(self, queue, due, job):
        return _SHARED.get(job.function, job.function)(*job.arguments)
