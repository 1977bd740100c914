"""Everything that the cogs are handed, wired together."""

from bastion.play.calendar import Calendar
from bastion.play.challenges import Challenges
from bastion.play.coach import Coach
from bastion.play.deal_book import DealBook
from bastion.play.dealer import Dealer
from bastion.play.games import Games
from bastion.play.limits import Clock
from bastion.play.preferences import PreferenceStore
from bastion.play.privacy import Privacy
from bastion.play.rankings import Rankings
from bastion.play.records import Records
from bastion.play.reviews import Reviews
from bastion.play.schedule import Schedule
from bastion.play.solving.workers import Workers
from data.database import Database


class Services:
    def __init__(self, db: Database, workers: Workers, clock: Clock, par_budget: int | None = None) -> None:
        self.db, self.workers, self.clock = db, workers, clock
        self.schedule = Schedule(db, clock)
        self.preferences = PreferenceStore(db, self.schedule)
        self.book = DealBook(db, workers, self.schedule, par_budget)
        self.calendar = Calendar(db, workers, self.book, clock)
        self.games = Games(db, self.book, self.calendar, self.schedule)
        self.dealer = Dealer(db, self.games, self.book, self.calendar, self.schedule, workers, clock)
        self.coach = Coach(db, self.games, self.book, workers, clock)
        self.reviews = Reviews(db, self.games, self.book, workers)
        self.rankings = Rankings(db, self.calendar)
        self.records = Records(db, self.calendar)
        self.challenges = Challenges(db, clock)
        self.privacy = Privacy(db, self.calendar, self.schedule, clock)

    async def close(self) -> None:
        await self.book.close()
        self.workers.close()
        await self.db.close()
