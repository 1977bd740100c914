"""The real searches, without the cost of starting a process for each test."""

from bastion.engine import puzzles
from bastion.features.reviews import searches as reviews
from bastion.services.solver import searches
from bastion.services.solver.worker_pool import WorkerPool

# These follow from their arguments alone, so tests can share their results.
_SHARED = {
    *(searches.daily_deal, searches.solve_deal, searches.survey, searches.shortened),
    *(puzzles.mini, puzzles.puzzle, reviews.go_on),
}
_results = {}


class InThisProcess(WorkerPool):
    async def _result(self, queue, due, job):
        if job.function not in _SHARED:
            return job.function(*job.arguments)
        if (key := (job.function, repr(job.arguments))) not in _results:
            _results[key] = job.function(*job.arguments)
        return _results[key]
