"""Taking a turn, and recording a win."""

from dataclasses import replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.game import AnyGame, Outcome, Status
from bastion.core.limits import TURNS_A_GAME
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.scores import Score
from bastion.core.views import Board
from bastion.engine.moves import write_line
from data import games


async def take_turn(context: Context, before: AnyGame, outcome: Outcome) -> Board:
    if outcome.game is before:
        return await show(context, before, held=outcome.held)
    if outcome.game.history.turns > TURNS_A_GAME:
        raise Refusal(RefusalCode.GAME_FULL, most=TURNS_A_GAME)
    outcome = await before.mode.before_saving(context, before, outcome)
    if outcome.game.position.is_won:
        async with context.change(before.owner.id) as change:
            game = await _record_win(
                change, await store.save_in(change, context, outcome.game, outcome.events)
            )
    else:
        game = await store.save(context, outcome.game, outcome.events)
    outcome = await game.mode.after_saving(context, outcome._replace(game=game))
    return await show(context, outcome.game, held=outcome.held, verdict=outcome.verdict)


async def _record_win(change: Change, game: AnyGame) -> AnyGame:
    win, line = (
        Score(await game.mode.was_aided(change.db, game), game.history.moves),
        write_line(game.history.line),
    )
    if game.best is None or win < game.best:
        await games.keep_best_win(change.db, game.id, win.moves, win.aided, line, change.now_ms)
        game = replace(game, best=win, best_line=line)
    if game.mode.ends_when_won:
        await games.close(change.db, game.id, Status.WON, change.now_ms)
        game = replace(game, status=Status.WON, revision=game.revision + 1)
    for event in game.mode.finish(game, win):
        await change.publish(event)
    return game
