"""What is known about each deal: whether it can be won, how hard it is, and its par."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import cast

from bastion.core.changes import Changes
from bastion.core.events import ParChanged
from bastion.core.scores import Par
from bastion.engine.difficulty import Difficulty, grade
from bastion.engine.moves import Move, count_moves, read_line, write_line
from bastion.engine.position import Variant
from bastion.engine.solver import BUDGETS, Effort, Solution, Verdict
from bastion.services.background import BackgroundQueue
from bastion.services.solver import searches
from bastion.services.solver.worker_pool import Run, WorkerPool
from data import deals
from data.database import Database
from data.deals import StoredDeal
from data.locks import NO_SERVER

_MOST_QUEUED = 50


@dataclass(frozen=True, slots=True)
class DealFacts:
    number: int
    difficulty: Difficulty
    verdict: Verdict
    par: Par | None
    line: tuple[Move, ...]
    searched: int

    @staticmethod
    def of(stored: StoredDeal) -> DealFacts:
        par, line = Par.of(stored.moves, stored.is_par), read_line(stored.line or "")
        return DealFacts(
            stored.deal, grade(stored.level), Verdict(stored.verdict), par, line, stored.searched
        )


class DealBook:
    def __init__(
        self,
        db: Database,
        workers: WorkerPool,
        background: BackgroundQueue,
        changes: Changes,
    ) -> None:
        self._db, self._workers, self._changes, self.background = db, workers, changes, background
        self.par_budget = BUDGETS[Effort.SHORTEST]

    async def stored(self, variant: Variant, number: int) -> DealFacts | None:
        stored = await deals.get(self._db, variant, number)
        return DealFacts.of(stored) if stored else None

    async def add(self, variant: Variant, survey: searches.Survey) -> None:
        await deals.add(self._db, variant, *survey)

    async def surveyed(self, asker: Hashable, variant: Variant, number: int) -> DealFacts:
        return await self._surveyed(self._runner(asker), variant, number)

    async def with_line(self, asker: Hashable, variant: Variant, number: int) -> DealFacts:
        """Return the facts, with a good winning line if the deal has one."""
        return await self.with_line_by(self._runner(asker), variant, number)

    async def with_line_by(self, run: Run, variant: Variant, number: int) -> DealFacts:
        facts = await self._surveyed(run, variant, number)
        if facts.line or facts.verdict is Verdict.IMPOSSIBLE:
            return facts
        await self.offer(variant, number, await run(searches.solve_deal, number, variant, Effort.SHORT))
        return await self._surveyed(run, variant, number)

    async def offer(self, variant: Variant, number: int, solution: Solution, *, searched: int = 0) -> None:
        if solution.verdict is Verdict.WINNABLE:
            line, moves = write_line(solution.moves), count_moves(solution.moves)
            # A daily's par prices results in every server. Any other deal's is in none.
            key = None if await deals.is_a_daily(self._db, variant, number) else NO_SERVER
            async with self._changes.begin(key) as change:
                await deals.offer_line(
                    change.db, variant, number, line, moves, is_par=solution.is_shortest, searched=searched
                )
                await change.publish(ParChanged(variant, number))

    async def prove_par(self, variant: Variant, number: int, budget: int) -> None:
        facts = await self.stored(variant, number)
        if facts is None or facts.verdict is Verdict.IMPOSSIBLE or facts.searched >= budget:
            return
        if facts.par is None or not facts.par.is_proven:
            search = (number, variant, Effort.SHORTEST, budget)
            solution = await self._workers.run_in_background(searches.solve_deal, *search)
            await self.offer(variant, number, solution, searched=budget)

    def prove_par_later(self, variant: Variant, number: int) -> None:
        if len(self.background) < _MOST_QUEUED:
            self.background.add((variant, number), lambda: self.prove_par(variant, number, self.par_budget))

    def _runner(self, asker: Hashable) -> Run:
        return cast(Run, partial(self._workers.run, asker))

    async def _surveyed(self, run: Run, variant: Variant, number: int) -> DealFacts:
        while (facts := await self.stored(variant, number)) is None:
            await self.add(variant, await run(searches.survey, number, variant))
        return facts
