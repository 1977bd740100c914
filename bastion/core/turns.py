"""Taking a turn, and all that follows from a win."""

from contextlib import suppress
from dataclasses import replace

from bastion.core import store
from bastion.core.boards import show
from bastion.core.changes import Change
from bastion.core.context import Context
from bastion.core.game import Game, Outcome, State
from bastion.core.limits import TURNS_A_GAME
from bastion.core.refusals import Refusal, RefusalCode
from bastion.core.scores import Score
from bastion.core.views import Board, BoardId, Outlook
from bastion.engine.aids import with_collecting
from bastion.engine.history import History
from bastion.engine.moves import write_line
from bastion.engine.solver import Solution, Verdict
from data import advice, games
from data.errors import StorageError

# Proving par can cost far more than a whole game's taps, so it waits until a win looks likely.
_CARDS_HOME_BEFORE_PAR = 10
_OUTLOOKS = {Verdict.WINNABLE: Outlook.WINNABLE, Verdict.IMPOSSIBLE: Outlook.LOST}


async def take_turn(context: Context, outcome: Outcome) -> Board:
    game, history = outcome.game, outcome.game.history
    if history.turns > TURNS_A_GAME:
        raise Refusal(RefusalCode.GAME_FULL, most=TURNS_A_GAME)
    if game.deal and _has_just_come_to_look_good(history):
        context.app.book.prove_par_later(game.variant, game.deal)
    if history.position.is_won:
        return await show(context, await _win(context, outcome), miss=outcome.miss)
    if not game.is_coached:
        return await show(
            context, await store.save(context, game, outcome.events), held=outcome.held, miss=outcome.miss
        )
    game = await save_with_help(context, game)
    verdict = Outlook.UNKNOWN
    async with context.if_there_is_time():
        verdict = _OUTLOOKS.get(await context.search(searches.verdict_of, game.position), verdict)
    return await show(context, game, verdict=verdict)


async def save_with_help(context: Context, game: Game) -> Game:
    if game.aided or not game.deal:
        return await store.save(context, game)
    async with context.change() as change:
        await advice.add_help(change.db, game.player_id, game.variant, game.deal)
        return replace(await store.save_in(change, context, game), aided=True)


def _has_just_come_to_look_good(history: History) -> bool:
    """A typed list can get there in one go, and then par is sought at the win."""
    beyond = history.position.cards_home - _CARDS_HOME_BEFORE_PAR
    return 0 <= beyond < len(history.played[-1].moves) - history.played[-1].cost


async def _win(context: Context, outcome: Outcome) -> Game:
    game = outcome.game
    async with context.change() as change:
        await store.save_in(change, context, game, outcome.events)
        await _record_win(change, game)
    won = await store.load(context, BoardId(game.id))
    return await _measured(context, won) if won.deal else won


async def _record_win(change: Change, game: Game) -> None:
    db, helped_with = change.db, (game.player_id, game.variant, game.deal)
    if game.is_coached:
        await advice.add_help(db, *helped_with)
    # Read again here, since help with this deal may have come in another game since this one was loaded.
    win = Score(await advice.has_had_help(db, *helped_with), game.history.moves)
    await games.keep_best_win(db, game.id, win.moves, win.aided, write_line(game.history.line), change.now_ms)
    if game.mode.ends_when_won:
        await games.close(db, game.id, State.WON, change.now_ms)
    for event in game.mode.finish(game, win):
        await change.publish(event)


async def _measured(context: Context, won: Game) -> Game:
    """With a line to compare it to. A player can beat the best known, and then theirs is the one to beat."""
    book, history = context.app.book, won.history
    if won.par is None:
        async with context.if_there_is_time():
            won = replace(won, par=(await book.with_line(won.player_id, won.variant, won.deal)).par)
    if not (won.par and won.par.is_proven):
        book.prove_par_later(won.variant, won.deal)
    if won.par and history.moves < won.par.moves and not won.take_back:
        line = tuple(with_collecting(history.dealt, history.line))
        with suppress(StorageError):  # the win is saved, and the player must be told so
            await book.offer(won.variant, won.deal, Solution(Verdict.WINNABLE, line, False, 0))
        return replace(won, par=won.par._replace(moves=history.moves))
    return won
