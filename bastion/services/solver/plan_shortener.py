"""Shortening the winning line that a game's hints follow, while its player thinks.

A new line keeps the move that was last hinted, and has fewer moves after it. Each hint that is followed
therefore leaves fewer moves than the one before, so hints cannot go in circles.
"""

from dataclasses import dataclass, field
from functools import partial

from bastion.engine.history import steps_of_line
from bastion.engine.moves import Move, count_moves, read_line, write_line
from bastion.engine.position import Position
from bastion.services.background import BackgroundQueue
from bastion.services.solver import searches
from bastion.services.solver.worker_pool import WorkerPool
from data import advice
from data.database import Database

# The sweeps that follow each hint. The narrow one comes first, since the next hint may be a second away.
SWEEP_WIDTHS = (3_200, 12_800, 51_200)
MOST_POSITIONS = 300_000  # a sweep
_MOST_GAMES = 1_000


@dataclass
class _Notes:
    hinted_at: set[int] = field(default_factory=set)  # hashes of positions, to which no new line may go back
    shortest: str = ""  # a line that needs no more searching


@dataclass(frozen=True)
class _Request:
    db: Database
    game_id: int
    position: Position
    budget: int
    notes: _Notes


class PlanShortener:
    def __init__(self, workers: WorkerPool, queue: BackgroundQueue) -> None:
        self._workers, self._queue = workers, queue
        self._notes: dict[int, _Notes] = {}  # by game, the most recently hinted last

    def shorten_later(self, db: Database, game_id: int, position: Position, budget: int) -> None:
        notes = self._notes_on(game_id)
        notes.hinted_at.add(hash(position))
        if budget and len(self._queue) < _MOST_GAMES:
            self._add(_Request(db, game_id, position, min(budget, MOST_POSITIONS), notes), 0)

    def note_shortest(self, game_id: int, line: tuple[Move, ...]) -> None:
        self._notes_on(game_id).shortest = write_line(line)

    def _notes_on(self, game_id: int) -> _Notes:
        notes = self._notes[game_id] = self._notes.pop(game_id, _Notes())
        if len(self._notes) > _MOST_GAMES:
            del self._notes[next(iter(self._notes))]
        return notes

    def _add(self, request: _Request, sweep: int) -> None:
        """Queue one sweep. Each queues anew, so that players take turns."""
        name = request.game_id, request.position, sweep
        self._queue.add(name, partial(self._sweep, request, sweep), first=not sweep)

    async def _sweep(self, request: _Request, sweep: int) -> None:
        db, game_id, position, notes = request.db, request.game_id, request.position, request.notes
        plan = await advice.plan(db, game_id)
        if plan is None or plan.position != str(position) or notes.shortest.endswith(plan.line):
            return
        line, is_shortest = await self._workers.run_ahead(
            searches.shortened, position, read_line(plan.line), SWEEP_WIDTHS[sweep], request.budget
        )
        if (plan := await advice.plan(db, game_id)) is None:
            return
        latest = Position.parse(plan.position, position.variant)
        if rest := shorter_rest(
            rest_of(position, line, latest), latest, read_line(plan.line), notes.hinted_at
        ):
            await advice.replace_line(db, game_id, plan, write_line(rest))
        if is_shortest:
            notes.shortest = write_line(line)
        elif sweep + 1 < len(SWEEP_WIDTHS):
            self._add(request, sweep + 1)


def shorter_rest(
    found: tuple[Move, ...] | None, position: Position, planned: tuple[Move, ...], hinted_at: set[int]
) -> tuple[Move, ...] | None:
    """Return a line found from the last hint's position, if it may replace the one that is planned."""
    if not found or found[0] != planned[0] or count_moves(found) >= count_moves(planned):
        return None
    goes_back = any(hash(step.position) in hinted_at for step in steps_of_line(position, found)[1:])
    return None if goes_back else found


def rest_of(start: Position, line: tuple[Move, ...], position: Position) -> tuple[Move, ...] | None:
    """Return what is left of a line once it has reached a position, or None if it never does."""
    rest: tuple[Move, ...] = ()
    for step in reversed(steps_of_line(start, line)):
        if step.position == position:
            return rest
        rest = step.moves + rest
    return None
