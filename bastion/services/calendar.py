"""Which deal each date has, the same everywhere, and how long it is a secret."""

import asyncio
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial

from bastion.core.days import ONE_DAY, open_days
from bastion.core.limits import Clock
from bastion.core.scores import Par
from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Variant
from bastion.engine.solver import Solution
from bastion.services.background import BackgroundQueue
from bastion.services.solver import searches
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.worker_pool import WorkerPool
from data import deals
from data.database import Database

DAILY_PAR_BUDGET = 2  # times that of any other deal, which no deal that was tried has used up
_FURTHEST_AHEAD, _FURTHEST_BEHIND = timedelta(hours=14), timedelta(hours=12)  # of UTC


@dataclass(frozen=True, slots=True)
class DaysDeal:
    day: date
    deal: int
    difficulty: Difficulty
    par: Par


class Calendar:
    def __init__(
        self, db: Database, workers: WorkerPool, background: BackgroundQueue, book: DealBook, clock: Clock
    ) -> None:
        self._db, self._workers, self._background, self._book, self._clock = (
            db,
            workers,
            background,
            book,
            clock,
        )
        self._choosing: dict[date, asyncio.Task[None]] = {}
        self._secrets: tuple[int, Mapping[int, date]] | None = None

    async def is_secret(self, deal: int) -> bool:
        return deal in await self.secret_deals()

    async def secret_deals(self) -> Mapping[int, date]:
        """Return the open days' deals, once chosen. Every tap asks, so the answer serves for its minute."""
        now = self._clock()
        minute = int(now.timestamp() // 60)
        if (known := self._secrets) is None or known[0] != minute:
            chosen = {await deals.daily(self._db, day): day for day in open_days(now)}
            known = self._secrets = minute, {deal: day for deal, day in chosen.items() if deal}
        return known[1]

    async def stored(self, day: date) -> DaysDeal | None:
        number = await deals.daily(self._db, day)
        facts = await self._book.stored(Variant.BASTION, number) if number else None
        return DaysDeal(day, facts.number, facts.difficulty, facts.par) if facts and facts.par else None

    async def deal_of(self, day: date, player_id: int | None = None) -> DaysDeal:
        """Return the day's deal, chosen now if it was not prepared. Everyone who asks waits on one search."""
        while (daily := await self.stored(day)) is None:
            if day not in self._choosing:
                # A player has one past day in the queue at a time, so nobody can fill it.
                asker = player_id if player_id and day not in open_days(self._clock()) else day
                self._choosing[day] = asyncio.create_task(self._choose(day, asker))
            await asyncio.shield(self._choosing[day])
        return daily

    def prepare_ahead(self) -> None:
        self._background.add("dailies", partial(self._prepare, self._clock().date()), first=True)

    async def _prepare(self, today: date) -> None:
        numbers = []
        for day in (today, today + ONE_DAY):
            while (daily := await self.stored(day)) is None:
                await self._store(day, *await self._workers.run_in_background(searches.daily_deal, day))
            numbers.append(daily.deal)
        for number in numbers:
            await self._book.prove_par(Variant.BASTION, number, DAILY_PAR_BUDGET * self._book.par_budget)

    async def _choose(self, day: date, asker: Hashable) -> None:
        try:
            await self._store(day, *await self._workers.make(asker, searches.daily_deal, day))
        finally:
            del self._choosing[day]

    async def _store(self, day: date, survey: searches.Survey, solution: Solution) -> None:
        """Store a day's deal. The day comes last, so that it never names a deal which has no line."""
        await self._book.add(Variant.BASTION, survey)
        await self._book.offer(Variant.BASTION, survey.deal, solution)
        await deals.add_daily(self._db, day, survey.deal)
        self._secrets = None
