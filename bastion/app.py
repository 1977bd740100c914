"""Building the services, and handing each feature those that it names."""

import inspect
from typing import Any, TypeVar

from bastion.core.changes import Changes
from bastion.core.context import Core
from bastion.core.door import Door
from bastion.core.feature import Registry
from bastion.core.limits import Clock, Limits
from bastion.core.zones import Zones
from bastion.features.accounts.feature import ACCOUNTS
from bastion.features.challenges.feature import CHALLENGES
from bastion.features.daily.feature import DAILY_DEALS
from bastion.features.lessons.feature import LESSONS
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
from bastion.services import outbox
from bastion.services.background import BackgroundQueue
from bastion.services.calendar import Calendar
from bastion.services.members import MemberNames
from bastion.services.solver.commands import SolverEnv
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.deal_stock import DealStock
from bastion.services.solver.hints import Adviser
from bastion.services.solver.worker_pool import WorkerPool
from data.database import Database

Built = TypeVar("Built")

# Listeners run in this order, and a feature comes after those whose services it names.
FEATURES = (
    ACCOUNTS,
    RANKINGS,
    PRACTICE_GAMES,
    LESSONS,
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
    def __init__(
        self, db: Database, workers: WorkerPool, clock: Clock, par_budget: int | None = None
    ) -> None:
        registry = Registry(FEATURES)
        self.db, self.workers, self.background = db, workers, BackgroundQueue()
        self.changes = Changes(db, clock, [*registry.listeners, outbox.on_event])
        self.book = DealBook(db, workers, self.background, self.changes, par_budget)
        self.calendar = Calendar(db, workers, self.background, self.book, clock)
        self.services: dict[type, Any] = {
            Database: db,
            WorkerPool: workers,
            BackgroundQueue: self.background,
            DealBook: self.book,
            DealStock: DealStock(db, workers, self.background, self.book),
            Calendar: self.calendar,
            Adviser: Adviser(workers, self.book),
        }
        envs: dict[type, Any] = {Registry: registry, SolverEnv: SolverEnv(workers, self.services[DealStock])}
        for kind in (kind for feature in FEATURES for kind in feature.builds):
            envs[kind] = build(kind, self.services)
        zones, names = Zones(db, clock), MemberNames(db, self.changes, clock)
        self.changes.watchers += [zones.watch, names.watch]
        self.door = Door(Core(db, clock, Limits(clock), self.changes, envs), zones, names.note)

    async def close(self) -> None:
        await self.background.close()
        self.workers.close()
        await self.db.close()


def build(kind: type[Built], built: dict[type, Any]) -> Built:
    """Make an object from those that its constructor names by type, and add it to them."""
    parameters = inspect.signature(kind).parameters.values()
    made = built[kind] = kind(*(built[parameter.annotation] for parameter in parameters))
    return made
