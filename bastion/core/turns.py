"""Taking a turn, and recording a win."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.game import AnyGame, Outcome, Status
from bastion.core.limits import TURNS_A_GAME
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.scores import Score
from bastion.core.turn_locks import TurnLock
from bastion.core.views import Board
from data import advice, games


async def take_turn(context: Context, before: AnyGame, outcome: Outcome) -> Board:
    """Let the mode judge a turn, save it, and return the board."""
    if outcome.game is before:
        return await show(context, before, held=outcome.held)
    if outcome.game.history.turns > TURNS_A_GAME:
        raise Refusal(RefusalCode.GAME_FULL, most=TURNS_A_GAME)
    async with _one_at_a_time(context, before) if before.owner.is_group else nullcontext():
        outcome = await before.mode.before_saving(context, before, outcome)
        game = await _save(context, outcome)
    outcome = await game.mode.after_saving(context, outcome._replace(game=game))
    return await show(context, outcome.game, held=outcome.held, verdict=outcome.verdict)


@asynccontextmanager
async def _one_at_a_time(context: Context, game: AnyGame) -> AsyncIterator[None]:
    """Let only the first of those who tap at once be judged. Between processes, the revision decides."""
    lock = context.changes.turn_locks.setdefault(game.id, TurnLock())
    async with lock:
        if game.revision <= lock.used_revision:
            raise store.Stale(game.id)
        yield
        lock.used_revision = game.revision


async def _save(context: Context, outcome: Outcome) -> AnyGame:
    game = outcome.game
    if game.is_open and not game.position.is_won:
        return await store.save(context, game, outcome.events)
    async with context.change(game.owner.id) as change:
        game = await store.save_in(change, context, game, outcome.events)
        return await (
            _record_win(change, game) if game.position.is_won else _close(change, game, game.status)
        )


async def _close(change: Change, game: AnyGame, status: Status) -> AnyGame:
    await games.close(change.db, game.id, status, change.now_ms)
    return replace(game, status=status, revision=game.revision + 1)


async def _record_win(change: Change, game: AnyGame) -> AnyGame:
    # Read afresh, since help with this deal may have come in another game meanwhile.
    aided = bool(game.deal) and await advice.has_had_help(change.db, game.owner.id, game.variant, game.deal)
    win, line = Score(aided, game.history.moves), game.history.line_text
    if game.best is None or win < game.best:
        await games.keep_best_win(change.db, game.id, win.moves, win.aided, line, change.now_ms)
        game = replace(game, best=win, best_line=line)
    if game.mode.ends_when_won:
        game = await _close(change, game, Status.WON)
    for event in game.mode.finish(game, win):
        await change.publish(event)
    return game
