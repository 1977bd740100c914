"""Puzzles that are made before anyone asks for them."""

from datetime import date, timedelta
from functools import partial

from bastion.engine import puzzles as making
from bastion.engine.puzzles import PARS, Puzzle
from bastion.engine.puzzles.glicko import Rating
from bastion.services.background import BackgroundQueue
from bastion.services.solver.worker_pool import WorkerPool
from data import puzzles
from data.database import Database
from data.puzzles import StoredPuzzle

FIRST_PUZZLE = 1
_ESTIMATES_DEVIATION = 250.0
# More are made once a player has fewer than this many left near their level.
_AHEAD, _NEAR = 6, 150
_USUAL_LEVELS = 900, 1900  # beyond them, few new puzzles would be any nearer
_SERIES_PUZZLES_OF_EACH_PAR = 3


class PuzzleStock:
    def __init__(self, db: Database, workers: WorkerPool, background: BackgroundQueue) -> None:
        self._db, self._workers, self._background = db, workers, background
        self._is_unpacked = False

    async def stored(self, number: int) -> str | None:
        await self._unpack()
        stored = await puzzles.get(self._db, number)
        return stored.puzzle if stored else None

    async def keep(self, number: int, puzzle: Puzzle) -> str:
        await puzzles.add(self._db, [_to_store(number, puzzle)])
        return puzzle.write()

    async def next_for(self, player_id: int, level: float) -> int:
        """Return the unseen puzzle nearest that level. If they have seen all, it is yet to be made."""
        await self._unpack()
        nearest = await puzzles.nearest_unseen(self._db, player_id, level, _AHEAD)
        lowest, highest = _USUAL_LEVELS
        if (
            len(nearest) < _AHEAD
            or not min(level, highest) - _NEAR < nearest[-1].rating < max(level, lowest) + _NEAR
        ):
            self._background.add("puzzles", self._grow)
        return nearest[0].number if nearest else await puzzles.first_missing(self._db)

    async def rising(self, player_id: int) -> list[int]:
        await self._unpack()
        numbers = []
        for par in PARS:
            drawn = await puzzles.of_par(self._db, player_id, par, _SERIES_PUZZLES_OF_EACH_PAR + _AHEAD)
            if drawn[-1].is_seen:
                self._background.add("puzzles", self._grow)
            chosen = sorted(drawn[:_SERIES_PUZZLES_OF_EACH_PAR], key=lambda listed: listed.rating)
            numbers += [listed.number for listed in chosen]
        return numbers

    def prepare_minis(self, today: date) -> None:
        self._background.add("minis", partial(self._prepare_minis, today), first=True)

    async def _prepare_minis(self, today: date) -> None:
        for day in (today, today + timedelta(1)):
            if await puzzles.mini(self._db, day) is None:
                mini = await self._workers.run_in_background(making.mini, day)
                await puzzles.add_mini(self._db, day, mini.write())

    async def _grow(self) -> None:
        for _ in PARS:
            number = await puzzles.first_missing(self._db)
            await self.keep(number, await self._workers.run_in_background(making.puzzle, number))

    async def _unpack(self) -> None:
        """A fresh install starts with the puzzles that ship with it."""
        if not self._is_unpacked and await puzzles.get(self._db, FIRST_PUZZLE) is None:
            await puzzles.add(self._db, [_to_store(*numbered) for numbered in making.starter()])
        self._is_unpacked = True


def _to_store(number: int, puzzle: Puzzle) -> StoredPuzzle:
    return StoredPuzzle(number, puzzle.par, *Rating(puzzle.rating, _ESTIMATES_DEVIATION), puzzle.write())
