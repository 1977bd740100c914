"""Building the services, the features and the door."""

from bastion.core.changes import Changes
from bastion.core.context import Core
from bastion.core.door import Door
from bastion.core.feature import Registry
from bastion.core.limits import Clock, Limits
from bastion.core.zones import Zones
from bastion.features.accounts.feature import ACCOUNTS
from bastion.features.challenges.feature import CHALLENGES
from bastion.features.daily.feature import DAILY_DEALS
from bastion.features.journey.feature import JOURNEY
from bastion.features.posts.feature import POSTS
from bastion.features.practice.feature import PRACTICE_GAMES
from bastion.features.puzzles.feature import PUZZLES
from bastion.features.races.feature import RACES
from bastion.features.rankings.feature import RANKINGS
from bastion.features.reminders.feature import REMINDERS
from bastion.features.reviews.feature import REVIEWS
from bastion.features.servers.feature import SERVERS
from bastion.features.shares.feature import SHARES
from bastion.features.table.feature import TABLE
from bastion.features.together.feature import TOGETHER
from bastion.services import messages
from bastion.services.background import BackgroundQueue
from bastion.services.calendar import Calendar
from bastion.services.members import MemberNames
from bastion.services.registry import Services
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.hints import Adviser
from bastion.services.solver.puzzle_stock import PuzzleStock
from bastion.services.solver.worker_pool import WorkerPool
from data.database import Database

# Listeners run in this order.
FEATURES = (
    ACCOUNTS,
    RANKINGS,
    PRACTICE_GAMES,
    JOURNEY,
    DAILY_DEALS,
    PUZZLES,
    RACES,
    REVIEWS,
    CHALLENGES,
    SHARES,
    REMINDERS,
    SERVERS,
    TOGETHER,
    POSTS,
    TABLE,
)


class App:
    def __init__(self, db: Database, workers: WorkerPool, clock: Clock) -> None:
        registry = Registry(FEATURES)
        self.db, self.workers, self.background = db, workers, BackgroundQueue()
        self.changes = Changes(db, clock, [*registry.listeners, messages.on_event])
        self.book = DealBook(db, workers, self.background, self.changes)
        self.calendar = Calendar(db, workers, self.background, self.book, clock)
        self.services = Services(
            workers=workers,
            book=self.book,
            deal_stock=DealStock(db, workers, self.background, self.book),
            puzzle_stock=PuzzleStock(db, workers, self.background),
            calendar=self.calendar,
            adviser=Adviser(workers, self.book),
        )
        zones, names = Zones(db, clock), MemberNames(db, self.changes, clock)
        self.changes.watchers += [zones.watch, names.watch]
        self.door = Door(
            Core(db, clock, Limits(clock), self.changes, registry, self.services), zones, names.note
        )

    async def close(self) -> None:
        await self.background.close()
        self.workers.close()
        await self.db.close()
