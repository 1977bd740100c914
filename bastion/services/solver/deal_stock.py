"""Deals that are already rated and proven, so that a random game waits for no search and has its par."""

import asyncio
import secrets
from collections.abc import Iterator
from functools import partial
from importlib.resources import files

from bastion.engine.deals import LAST_DEAL
from bastion.engine.difficulty import Difficulty
from bastion.engine.moves import count_moves, write_line
from bastion.engine.position import Variant
from bastion.engine.solver import Solution
from bastion.services.background import BackgroundQueue
from bastion.services.solver import searches
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.worker_pool import WorkerPool
from data import stock
from data.database import Database
from data.stock import DealFilter, Stocked

SHIPPED = files(__package__) / "stock.tsv"
# The stock grows while any player has fewer than this left of the kind that they asked for.
MARGIN = 20
WINNABLE_DEALS_A_ROUND = 10
MOST_DEALS_A_GAME = 50_000


class DealStock:
    def __init__(
        self, db: Database, workers: WorkerPool, background: BackgroundQueue, book: DealBook
    ) -> None:
        self._db, self._workers, self._background, self._book = db, workers, background, book
        self._unpacking, self._is_unpacked = asyncio.Lock(), False
        self._running_low: set[Variant] = set()

    async def take(
        self, player_id: int, variant: Variant, difficulty: Difficulty | None, *, winnable: bool
    ) -> int | None:
        """Return a deal that the player has never had, and that is no daily. None if none is left."""
        await self._unpack()
        levels = searches.levels_of(difficulty)
        wanted, start = (
            DealFilter(player_id, variant, levels[0], levels[-1], winnable),
            secrets.randbelow(LAST_DEAL),
        )
        unmet = await stock.unmet(self._db, wanted, start + 1, LAST_DEAL, MARGIN)
        if len(unmet) < MARGIN:
            unmet += await stock.unmet(self._db, wanted, 1, start, MARGIN - len(unmet))
        if len(unmet) < MARGIN:
            self._running_low.add(variant)
        return secrets.choice(unmet) if unmet else None

    def grow_later(self) -> None:
        """Queue a round for each game that is running low, to use whatever CPU nothing else wants."""
        for variant in self._running_low:
            self._background.add(("stock", variant), partial(self.grow, variant))

    async def grow(self, variant: Variant) -> None:
        self._running_low.discard(variant)
        budget = self._book.par_budget
        if budget and (await stock.counts(self._db.reports)).get(variant, 0) < MOST_DEALS_A_GAME:
            for _ in range(WINNABLE_DEALS_A_ROUND):
                settled = await self._workers.run_in_background(searches.for_the_stock, variant, budget)
                await stock.add(self._db, [stocked(variant, *each) for each in settled])

    async def _unpack(self) -> None:
        """Add the shipped deals once a start, so that a later release can ship more."""
        async with self._unpacking:
            if not self._is_unpacked:
                await stock.add(self._db, shipped())
                self._is_unpacked = True


def stocked(variant: Variant, survey: searches.Survey, solution: Solution) -> Stocked:
    if not solution.is_shortest:
        return Stocked(variant, *survey, None, None)
    return Stocked(variant, *survey, count_moves(solution.moves), write_line(solution.moves))


def shipped() -> Iterator[Stocked]:
    for row in SHIPPED.read_text("ascii").splitlines():
        variant, deal, level, verdict, moves, line = row.split("\t")
        yield Stocked(variant, int(deal), int(level), verdict, int(moves) if moves else None, line or None)
