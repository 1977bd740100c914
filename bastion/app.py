"""All that lasts from one command to the next, wired together."""

from bastion.core.changes import Changes
from bastion.core.limits import Clock, Limits
from bastion.core.zones import Zones
from bastion.features.posts import ledger
from bastion.features.puzzles import ratings
from bastion.features.puzzles.stock import PuzzleStock
from bastion.features.rankings import champions, fair_play, results
from bastion.services.calendar import Calendar
from bastion.services.members import MemberNames
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.worker_pool import WorkerPool
from data.database import Database

_LISTENERS = (
    records.on_event,
    ratings.on_event,
    race_results.on_event,
    results.on_event,
    champions.on_event,
    fair_play.on_event,
    reminders.on_event,
    challenge_results.on_event,
    ledger.on_event,
)


class App:
    def __init__(
        self, db: Database, workers: WorkerPool, clock: Clock, par_budget: int | None = None
    ) -> None:
        self.db, self.workers, self.clock = db, workers, clock
        self.limits = Limits(clock)
        self.changes = Changes(db, clock, _LISTENERS)
        self.book = DealBook(db, workers, self.changes, par_budget)
        self.deals = DealStock(db, workers, self.book)
        self.puzzles = PuzzleStock(db, workers, self.book)
        self.calendar = Calendar(db, workers, self.book, clock)
        self.zones, self.names = Zones(db, clock), MemberNames(db, self.changes, clock)
        self.changes.watchers += [self.zones.watch, self.names.watch]

    async def close(self) -> None:
        await self.book.close()
        self.workers.close()
        await self.db.close()
