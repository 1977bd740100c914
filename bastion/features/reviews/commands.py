"""Reviewing a game, and trying a mistake again. A review is recorded as help before it is shown."""

from dataclasses import dataclass, replace

from bastion.core import new_games, store
from bastion.core.boards import show
from bastion.core.command import Command, HelpCommand
from bastion.core.context import Context
from bastion.core.game import Game
from bastion.core.limits import NEW_GAMES, Rate
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.views import Action, Board, BoardId
from bastion.engine.aids import collect
from bastion.engine.history import History
from bastion.engine.moves import write_line
from bastion.engine.replay import Replay
from bastion.features.practice.deal_mode import DealState
from bastion.features.practice.events import HelpTaken
from bastion.features.reviews.findings import findings_for, mistakes_in
from bastion.features.reviews.retry import RETRY, RetryState
from bastion.features.reviews.searches import layout_of
from bastion.features.reviews.views import Review
from data import games
from data.games import NewGame

STEPS = Rate(300, RefusalCode.TOO_OFTEN)


class ReviewGame(HelpCommand[Review]):
    action = Action.REVIEW

    async def apply(self, context: Context, game: Game[DealState]) -> Review:
        return await _review(context, game)


@dataclass(frozen=True)
class RetryMistake(HelpCommand[Board]):
    """Set out the position before a mistake, to be played afresh."""

    turn: int | None = None  # None is the last mistake
    action = Action.REVIEW

    async def apply(self, context: Context, game: Game[DealState]) -> Board:
        ticket, review = await context.ticket(), await _review(context, game)
        turns = [mistake.turn for mistake in review.mistakes]
        if (mistake := review.mistake_at(self.turn or max(turns, default=0))) is None:
            raise Refusal(RefusalCode.NOT_IN_THIS_GAME)
        following = review.mistake_after(mistake.turn)
        state = RetryState(
            game_id=game.id,
            turn=mistake.turn,
            next_turn=following.turn if following else None,
            number=turns.index(mistake.turn) + 1,
            out_of=len(turns),
            played=write_line(review.played[mistake.turn].moves),
            solution=write_line(mistake.solution),
            is_proven=review.proven[mistake.turn - 1],
            led_to=layout_of(collect(review.played[mistake.turn].position)[0]),
            needed_after=review.needed[mistake.turn] if review.proven[mistake.turn] else None,
        )
        slot = f"retry {game.id}.{game.revision} {mistake.turn}"
        if tried := await store.find(context, games.in_slot(context.db, context.player.id, slot)):
            afresh = replace(tried, state=state, history=History.begin(mistake.position, tried.aids))
            return await show(context, await store.save(context, afresh))
        context.spend(NEW_GAMES)
        async with context.change_unless_deleted(ticket) as change:
            if doubled := await games.in_slot(change.db, context.player.id, slot):
                board = BoardId(doubled.id)
            else:
                new = NewGame(RETRY.name, game.variant, slot, memo=RETRY.write_state(state))
                board = await new_games.create_game(change, context, new, mistake.position)
        return await new_games.show_new_game(context, board)


class CloseReview(Command[Board]):
    """Go back to the game that was current before the review, even if a mistake has been tried since."""

    async def run(self, context: Context) -> Board:
        game = await store.load(context, None)
        if game.mode is RETRY:
            game = await store.find(context, games.main(context.db, context.player.id)) or game
        return await show(context, await store.set_current(context, game))


async def _review(context: Context, game: Game[DealState]) -> Review:
    context.spend(STEPS)
    ticket = None if game.state.aided else await context.ticket()
    attempt = game.history.last_attempt()
    facts, findings = await findings_for(context, game, attempt)
    if not game.state.aided:
        async with context.change_unless_deleted(ticket) as change:
            await change.publish(HelpTaken(game.owner.id, game.variant, game.state.deal))
    played = Replay.of(attempt)
    without_a_win = len(played) - len(findings.needed)
    return Review(
        board=await show(context, game.with_state(par=facts.par, aided=True)),
        par=facts.par,
        played=played,
        solved=Replay.of_line(attempt.dealt, facts.line) if facts.line else None,
        needed=[*findings.needed, *[None] * without_a_win],
        proven=[*findings.proven, *[findings.lost_at is not None] * without_a_win],
        mistakes=mistakes_in(played, findings),
        lost_at=findings.lost_at,
    )
