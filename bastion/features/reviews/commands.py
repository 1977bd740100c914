"""Reviewing a game, and trying a mistake again. A review is recorded as help before it is shown."""

from contextlib import suppress
from dataclasses import replace

from bastion.core import new_games
from bastion.core.boards import show
from bastion.core.command import GameCommand, HelpCommand
from bastion.core.context import Context
from bastion.core.game import AnyGame, Game
from bastion.core.limits import NEW_GAMES
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action, Board
from bastion.engine.history import steps_of_line
from bastion.engine.moves import write_line
from bastion.features.practice.deal_mode import DealState
from bastion.features.practice.events import HelpTaken
from bastion.features.puzzles.dealing import set_puzzle
from bastion.features.puzzles.numbered import PUZZLE, NumberedState
from bastion.features.reviews import mistake_puzzles
from bastion.features.reviews.env import ReviewsEnv
from bastion.features.reviews.findings import findings_for
from bastion.features.reviews.views import Review
from data import reviews
from data.errors import StorageError


class ReviewGame(HelpCommand[Review]):
    action = Action.REVIEW

    async def apply(self, context: Context, game: Game[DealState]) -> Review:
        ticket = None if game.state.aided else await context.ticket()
        facts, findings = await findings_for(context, game)
        if not game.state.aided:
            async with context.change_unless_deleted(ticket) as change:
                await change.publish(HelpTaken(game.owner.id, game.variant, game.state.deal))
        played = game.history.last_attempt().steps()
        review = Review(
            await show(context, game.with_state(par=facts.par, aided=True)),
            facts.par,
            played,
            steps_of_line(game.history.dealt, facts.line) if facts.line else [],
            findings.wasted,
            findings.lost_at,
            was_left_winnable=findings.lost_at is None and not played[-1].position.is_won,
        )
        with suppress(StorageError):  # the help is recorded, so the review must be shown
            review = replace(review, has_a_puzzle=await _makes_a_puzzle(context, game, review))
        return review


class RetryMistake(GameCommand[Board]):
    """Open the puzzle that a review of this game offered. That review was recorded as help."""

    async def apply(self, context: Context, game: AnyGame) -> Board:
        line = write_line(game.history.last_attempt().line)
        if not (puzzle := await reviews.slip(context.db, game.id, line)):
            raise Refusal(RefusalCode.NOT_IN_THIS_GAME)
        context.spend(NEW_GAMES)
        async with context.change_unless_deleted(await context.ticket()) as change:
            slot = f"slip {game.id}.{game.revision}"
            board = await set_puzzle(change, context, PUZZLE, slot, NumberedState(puzzles=puzzle))
        return await new_games.show_new_game(context, board)


async def _makes_a_puzzle(context: Context, game: AnyGame, review: Review) -> bool:
    if not review.slips:
        return False
    line = write_line(game.history.last_attempt().line)
    if (puzzle := await reviews.slip(context.db, game.id, line)) is None:
        await context.announce_wait()
        last = tuple(
            (review.played[turn - 1], review.played[turn])
            for turn in review.slips[-mistake_puzzles.MOST_TRIED :]
        )
        puzzle = await context.env(ReviewsEnv).workers.run_long(
            game.owner.id, mistake_puzzles.puzzle_of_a_mistake, last
        )
        await reviews.save_slip(context.db, game.id, line, puzzle)
    return bool(puzzle)
