"""What to advise in a position: a move on a winning line, or the move that lost the game."""

from dataclasses import replace

from bastion.core.advice import Advice, Blunder, with_purpose
from bastion.core.context import Context
from bastion.core.game import AnyGame, Outcome
from bastion.engine.aids import collect
from bastion.engine.moves import Move, read_line, write_line
from bastion.engine.position import Position
from bastion.services.solver import searches
from bastion.services.solver.deal_book import DealBook
from bastion.services.solver.plan_shortener import PlanShortener, rest_of
from bastion.services.solver.worker_pool import WorkerPool
from data import advice
from data.advice import Plan


class Adviser:
    def __init__(self, workers: WorkerPool, book: DealBook) -> None:
        self._workers, self._book = workers, book
        self._shortener = PlanShortener(workers, book.background.branch())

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
            rest = rest_of(Position.parse(plan.position, game.variant), read_line(plan.line), position)
        if rest is None and not position.is_won:
            found = await self._search(context.player.id, game, deal, position)
            if deal and isinstance(found, Blunder) and not found.turn:
                await self._book.surveyed(context.player.id, game.variant, deal)  # so that it is no loss
            if found is None or isinstance(found, Blunder):
                return Advice(blunder=found)
            rest = found
        if rest:
            # The plan always starts at the last hint given, so the shortener knows which move it must keep.
            await advice.save_plan(context.db, game.id, Plan(str(position), write_line(rest)))
            self._shortener.shorten_later(context.db, game.id, position, self._book.par_budget)
        return with_purpose(game.position, [*home_first, *(rest or ())][0])

    async def _search(
        self, asker: int, game: AnyGame, deal: int, position: Position
    ) -> tuple[Move, ...] | Blunder | None:
        facts = await self._book.stored(game.variant, deal)
        if facts and facts.line and (rest := rest_of(game.history.dealt, facts.line, position)):
            if facts.par and facts.par.is_proven:
                self._shortener.note_shortest(game.id, rest)
            return rest
        return await self._workers.run(asker, searches.winning_line_or_blunder, game.history)
