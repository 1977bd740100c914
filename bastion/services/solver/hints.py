"""What to advise in a position: a move on a winning line, or the move that lost the game."""

from dataclasses import replace

from bastion.core.advice import Advice, Blunder, with_purpose
from bastion.core.context import Context
from bastion.core.game import AnyGame, Outcome
from bastion.engine.aids import collect
from bastion.engine.history import steps_of_line
from bastion.engine.moves import Move, read_line, write_line
from bastion.engine.position import Position
from bastion.services.solver import searches
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.worker_pool import WorkerPool
from data import advice
from data.advice import Plan


class Adviser:
    def __init__(self, workers: WorkerPool, book: DealBook) -> None:
        self._workers, self._book = workers, book

    async def advise(self, context: Context, game: AnyGame, deal: int, *, rewind: bool) -> Outcome:
        """Advise on a game, given the number of its deal or else 0."""
        await context.announce_wait(in_public=game.is_public)
        found = await self._advice(context, game, deal)
        if not (rewind and found.blunder and found.blunder.turn):
            return Outcome(game, advice=found)
        history = await self._workers.run(context.player.id, searches.rewound, game.history, found.blunder)
        return Outcome(replace(game, history=history), advice=found._replace(is_rewound=True))

    async def _advice(self, context: Context, game: AnyGame, deal: int) -> Advice:
        position, home_first = collect(game.position)
        rest = None
        # Keeping to one line for as long as the player does is what stops hints going in circles.
        if plan := await advice.plan(context.db, game.id):
            rest = _rest_of(Position.parse(plan.position, game.variant), read_line(plan.line), position)
        if rest is None and not position.is_won:
            found = await self._search(context.player.id, game, deal, position)
            if found is None or isinstance(found, Blunder):
                return Advice(blunder=found)
            rest = found
            await advice.save_plan(context.db, game.id, Plan(str(position), write_line(rest)))
        return with_purpose(game.position, [*home_first, *(rest or ())][0])

    async def _search(
        self, asker: int, game: AnyGame, deal: int, position: Position
    ) -> tuple[Move, ...] | Blunder | None:
        facts = await self._book.stored(game.variant, deal)
        if facts and facts.line and (rest := _rest_of(game.history.dealt, facts.line, position)):
            return rest
        return await self._workers.run(asker, searches.winning_line_or_blunder, game.history)


def _rest_of(start: Position, line: tuple[Move, ...], position: Position) -> tuple[Move, ...] | None:
    """Give what is left of a line once it has reached a position, or None if it never does."""
    rest: tuple[Move, ...] = ()
    for step in reversed(steps_of_line(start, line)):
        if step.position == position:
            return rest
        rest = step.moves + rest
    return None
