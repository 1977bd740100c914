"""Which deal each day has. The day turns over at 00:00 UTC everywhere."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

from bastion.engine.difficulty import Difficulty
from bastion.engine.position import Variant
from bastion.engine.solver import Solution
from bastion.play.deal_book import DealBook, Par
from bastion.play.errors import Refused
from bastion.play.limits import Clock
from bastion.play.solving import searches
from bastion.play.solving.workers import Workers
from data import deals
from data.database import Database

ONE_DAY = timedelta(days=1)
DAYS_BACK = 366
DAILY_PAR_BUDGET = 2  # times that of any other deal, which no deal that was tried has used up


@dataclass(frozen=True, slots=True)
class Daily:
    day: date
    deal: int
    difficulty: Difficulty
    par: Par


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time(), UTC)


class Calendar:
    def __init__(self, db: Database, workers: Workers, book: DealBook, clock: Clock) -> None:
        self._db, self._workers, self._book, self._clock = db, workers, book, clock
        self._choosing: dict[date, asyncio.Task[None]] = {}
        self._known: tuple[date, int] | None = None

    @property
    def today(self) -> date:
        return self._clock().date()

    def read_day(self, text: str) -> date:
        today, text = self.today, text.strip().lower()
        try:
            day = {"today": today, "yesterday": today - ONE_DAY}.get(text) or date.fromisoformat(text)
        except ValueError:
            raise Refused(f"Give the day as `yesterday` or like `{today - ONE_DAY}`.") from None
        if day > today:
            raise Refused("That day hasn't come yet. Play today's with /daily.")
        if (today - day).days > DAYS_BACK:
            raise Refused("Past days go back one year. Pick a later one.")
        return day

    async def is_todays(self, deal: int) -> bool:
        return deal == await self.todays_deal()

    async def todays_deal(self) -> int | None:
        """None until it has been chosen. Asked on every tap, so the answer is remembered."""
        today = self.today
        if self._known is None or self._known[0] != today:
            if (number := await deals.daily(self._db, today.isoformat())) is None:
                return None
            self._known = today, number
        return self._known[1]

    async def stored(self, day: date) -> Daily | None:
        number = await deals.daily(self._db, day.isoformat())
        facts = await self._book.stored(Variant.BASTION, number) if number else None
        return Daily(day, facts.number, facts.difficulty, facts.par) if facts and facts.par else None

    async def daily(self, day: date) -> Daily:
        """The day's deal, chosen now if it was not prepared. Everyone who asks waits on one search."""
        while (daily := await self.stored(day)) is None:
            if day not in self._choosing:
                self._choosing[day] = asyncio.create_task(self._choose(day))
            await asyncio.shield(self._choosing[day])
        return daily

    def prepare_ahead(self) -> None:
        self._book.later("dailies", partial(self._prepare, self.today), first=True)

    async def _prepare(self, today: date) -> None:
        numbers = []
        for day in (today, today + ONE_DAY):
            while (daily := await self.stored(day)) is None:
                await self._store(day, *await self._workers.run_in_background(searches.daily_deal, day))
            numbers.append(daily.deal)
        for number in numbers:
            await self._book.prove_par(Variant.BASTION, number, DAILY_PAR_BUDGET * self._book.par_budget)

    async def _choose(self, day: date) -> None:
        try:
            await self._store(day, *await self._workers.run(day, searches.daily_deal, day))
        finally:
            del self._choosing[day]

    async def _store(self, day: date, survey: searches.Survey, solution: Solution) -> None:
        async with self._db.transaction() as db:
            await self._book.add(db, Variant.BASTION, survey)
            await self._book.offer(db, Variant.BASTION, survey.deal, solution)
            await deals.add_daily(db, day.isoformat(), survey.deal)
