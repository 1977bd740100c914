"""The real searches, without the cost of starting a process for each test."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from bastion.app import App
from bastion.engine import puzzles
from bastion.features.reviews import searches as reviews
from bastion.services.solver import searches
from bastion.services.solver.worker_pool import WorkerPool
from bot.client import BastionBot
from data.storage import open_database

ROOT = Path(__file__).parents[1]
# These follow from their arguments alone, so tests can share their results.
_SHARED = {
    *(searches.daily_deal, searches.solve_deal, searches.survey, searches.shortened),
    *(puzzles.mini, puzzles.puzzle, reviews.go_on),
}
_results = {}


@cache
def _minis_folder():
    """A folder that is named after the engine's source, so that a change to it makes every Mini again."""
    source = b"".join(file.read_bytes() for file in sorted((ROOT / "bastion/engine").rglob("*.py")))
    folder = ROOT / ".minis_cache" / sha256(source).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def mini_of(day):
    """A day's Mini, made once for all of pytest's processes, since each takes seconds."""
    if not (kept := _minis_folder() / str(day)).exists():
        with NamedTemporaryFile("w", dir=kept.parent, delete=False) as made:
            made.write(puzzles.mini(day).write())
        Path(made.name).replace(kept)
    return puzzles.Puzzle.read(kept.read_text())


class InThisProcess(WorkerPool):
    async def _result(self, queue, due, job):
        if job.function not in _SHARED:
            return job.function(*job.arguments)
        if (key := (job.function, repr(job.arguments))) not in _results:
            _results[key] = (mini_of if job.function is puzzles.mini else job.function)(*job.arguments)
        return _results[key]


async def open_app(database, clock, workers=None):
    """An app that proves no par, which would take most of a test's time."""
    app = App(await open_database(database), workers or InThisProcess(1), clock)
    app.book.par_budget = 0
    return app


class BotThatProvesNoPar(BastionBot):
    async def setup_hook(self):
        await super().setup_hook()
        self.app.book.par_budget = 0
