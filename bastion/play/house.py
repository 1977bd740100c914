"""All that lasts from one command to the next, wired together."""

from bastion.play.changes import Changes
from bastion.play.games import challenge_results
from bastion.play.limits import Clock, Limits
from bastion.play.players import records
from bastion.play.puzzles import race_results, ratings
from bastion.play.puzzles.stock import PuzzleStock
from bastion.play.servers import champions, fair_play, ledger, reminders, results
from bastion.play.servers.calendar import Calendar
from bastion.play.servers.names import Names
from bastion.play.servers.zones import Zones
from bastion.play.solving.deal_book import DealBook
from bastion.play.solving.deal_stock import DealStock
from bastion.play.solving.workers import Workers
from data.database import Database

_LISTENERS = (
    records.hear,
    ratings.hear,
    race_results.hear,
    results.hear,
    champions.hear,
    fair_play.hear,
    reminders.hear,
    challenge_results.hear,
    ledger.hear,
)


class House:
    def __init__(self, db: Database, workers: Workers, clock: Clock, par_budget: int | None = None) -> None:
        self.db, self.workers, self.clock = db, workers, clock
        self.limits = Limits(clock)
        self.changes = Changes(db, clock, _LISTENERS)
        self.book = DealBook(db, workers, self.changes, par_budget)
        self.deals = DealStock(db, workers, self.book)
        self.puzzles = PuzzleStock(db, workers, self.book)
        self.calendar = Calendar(db, workers, self.book, clock)
        self.zones, self.names = Zones(db, clock), Names(db, self.changes, clock)
        self.changes.watchers += [self.zones.watch, self.names.watch]

    async def close(self) -> None:
        await self.book.close()
        self.workers.close()
        await self.db.close()
