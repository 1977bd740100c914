"""Hints, rewinds and reviews. Each is recorded as help before it is shown."""

from contextlib import suppress
from dataclasses import replace

from bastion.engine.history import steps_of_line
from bastion.engine.moves import write_line
from bastion.play.door.command import HelpCommand
from bastion.play.games import store
from bastion.play.games.game import Game
from bastion.play.games.showing import show
from bastion.play.games.turns import save_with_help
from bastion.play.limits import HINTS
from bastion.play.refusals import Refusal, Why
from bastion.play.solving import hints, reviews, searches, slips
from bastion.play.views.board import Action, Advice, Board, BoardId
from bastion.play.views.review import Review
from bastion.play.visit import Visit
from data import puzzles
from data.advice import add_help
from data.errors import StorageError


class Hint(HelpCommand[Board]):
    """It counts for nothing if the search cannot tell, or if the player moves during it."""

    action = Action.HINT

    async def apply(self, visit: Visit, game: Game) -> Board:
        visit.spend(HINTS)
        if (known := game.mode.hint(game)) and known.hint:
            game = await store.save(visit, replace(known.game, hints=game.hints + 1), known.events)
            return await show(visit, game, advice=hints.with_purpose(game.position, known.hint))
        await visit.warn_of_wait(in_public=game.is_public)
        game, advice = await self.act_on(visit, game, await hints.advise(visit, game))
        if advice.move or advice.blunder:
            try:
                game = await save_with_help(visit, replace(game, hints=game.hints + 1))
            except store.Stale:
                await store.load(visit, BoardId(game.id))  # it may be gone altogether
                raise Refusal(Why.MOVED_MEANWHILE) from None
        return await show(visit, game, advice=advice)

    async def act_on(self, visit: Visit, game: Game, advice: Advice) -> tuple[Game, Advice]:
        return game, advice


class Rewind(Hint):
    """Go back to just before the move that lost the game. Redo can still bring it all back."""

    action = Action.REWIND

    async def act_on(self, visit: Visit, game: Game, advice: Advice) -> tuple[Game, Advice]:
        if not (advice.blunder and advice.blunder.turn):
            return game, advice
        history = await visit.search(searches.rewound, game.history, advice.blunder)
        return replace(game, history=history), advice._replace(is_rewound=True)


class LookBack(HelpCommand[Review]):
    action = Action.REVIEW

    async def apply(self, visit: Visit, game: Game) -> Review:
        ticket = None if game.aided else await visit.ticket()
        facts, findings = await reviews.look_back(visit, game)
        if not game.aided:
            async with visit.change_unless_deleted(ticket) as change:
                await add_help(change.db, game.player_id, game.variant, game.deal)
        played = game.history.last_attempt().steps()
        review = Review(
            await show(visit, replace(game, par=facts.par, aided=True)),
            played,
            steps_of_line(game.history.dealt, facts.line) if facts.line else [],
            findings.wasted,
            findings.lost_at,
            was_left_winnable=findings.lost_at is None and not played[-1].position.is_won,
        )
        with suppress(StorageError):  # the help is recorded, so the review must be shown
            review = replace(review, has_a_puzzle=await _makes_a_puzzle(visit, game, review))
        return review


async def _makes_a_puzzle(visit: Visit, game: Game, review: Review) -> bool:
    if not review.slips:
        return False
    line = write_line(game.history.last_attempt().line)
    if (puzzle := await puzzles.slip(visit.db, game.id, line)) is None:
        await visit.warn_of_wait()
        last = tuple(
            (review.played[turn - 1], review.played[turn]) for turn in review.slips[-slips.MOST_TRIED :]
        )
        puzzle = await visit.search_at_length(slips.puzzle_of_a_slip, last)
        await puzzles.save_slip(visit.db, game.id, line, puzzle)
    return bool(puzzle)
