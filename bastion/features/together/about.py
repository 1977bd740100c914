"""Turning a group's game into what its players are told."""

from collections import Counter
from itertools import pairwise

from bastion.core.advice import with_purpose
from bastion.core.game import Game
from bastion.engine.aids import collect
from bastion.engine.history import move_number
from bastion.engine.moves import Move
from bastion.engine.outlook import has_no_way_forward
from bastion.engine.position import Position
from bastion.engine.puzzles.reasons import buried_by
from bastion.features.together.state import TogetherState
from bastion.features.together.views import (
    KIND,
    AboutTogether,
    Finish,
    HardestMove,
    News,
    Result,
    Trouble,
    TurnKind,
    Waiter,
)
from bastion.services.messages import MessageKey
from data.together import StoredTurn


def describe(game: Game[TogetherState], server_wins: int) -> AboutTogether:
    state, result, par = game.state, _result(game), game.state.par
    hints = [] if result else state.in_this_position(TurnKind.HINT)
    askers = [] if hints else state.in_this_position(TurnKind.ASK)
    sit_out = None if result else state.sit_out(game.now)
    return AboutTogether(
        key=MessageKey(KIND, state.board.server_id, game.id),
        language=state.board.language,
        variant=game.variant,
        deal=game.deal,
        difficulty=state.difficulty,
        par=par._replace(moves=min(par.moves, game.history.moves)) if par and result is Result.WON else None,
        lives=state.lives,
        hints=game.hints,
        news=_news(game),
        hint_askers=[state.name_of(turn) for turn in askers if turn.player_id],
        wait=None if result else state.wait(game.now),
        active_at=state.board.active_at,
        waiters=[] if result else _waiters(state, game.now),
        changes_at=game.now + sit_out.wait.seconds if sit_out else None,
        hint=with_purpose(game.position, Move.parse(hints[0].move)) if hints else None,
        may_end=state.may_end and not result,
        finish=_finish(game, result, server_wins) if result else None,
    )


def _result(game: Game[TogetherState]) -> Result | None:
    if game.position.is_won:
        return Result.WON
    return None if game.is_open else Result(game.state.board.result or Result.ENDED)


def _waiters(state: TogetherState, now: int) -> list[Waiter]:
    def waiter(turn: StoredTurn, moves: int) -> Waiter:
        is_own = turn.player_id == state.player_id
        return Waiter(state.name_of(turn), is_own, moves, is_sitting_out=turn.kind == TurnKind.LIFE)

    sit_out, last = state.sit_out(now), state.turn_not_to_repeat(now)
    waiters = [waiter(sit_out.life, sit_out.wait.moves)] if sit_out else []
    return [*waiters, waiter(last, 1)] if last and last.kind == TurnKind.MOVE else waiters


def _news(game: Game[TogetherState]) -> News | None:
    state = game.state
    if (turn := state.last_try) is None:
        return None
    kind = TurnKind(turn.kind)
    news = News(kind, state.name_of(turn), turn.player_id == state.player_id, game.position, None)
    if kind is TurnKind.BACK:
        return news
    move = Move.parse(turn.move)
    if kind is TurnKind.MOVE:
        return news._replace(before=game.history.undo().position, move=move)
    return news._replace(
        move=move, trouble=_trouble(game.position, move), buried=buried_by(game.position, move)
    )


def _trouble(before: Position, move: Move) -> Trouble:
    """Return why a move loses. It never names the right one, which would be a hint."""
    after = collect(before.play(move))[0]
    if after.is_stuck:
        return Trouble.STUCK
    if has_no_way_forward(after):
        return Trouble.NO_WAY_FORWARD
    if buried_by(before, move):
        return Trouble.BURIES
    if before.top(move.to) is None and not (after.empty_cells or after.empty_columns):
        return Trouble.LAST_PLACE
    return Trouble.TOO_LITTLE_ROOM


def _finish(game: Game[TogetherState], result: Result, server_wins: int) -> Finish:
    state = game.state
    players = [player_id for player_id, _ in Counter(turn.player_id for turn in state.turns).most_common()]
    names = [state.names[each] for each in players if each and each in state.names]
    hardest = _hardest_move(game) if result is Result.WON else None
    return Finish(result, names, len(players) - len(names), hardest, server_wins)


def _hardest_move(game: Game[TogetherState]) -> HardestMove | None:
    """Find the move whose position had the largest share of losing moves. A hint's move earns no credit."""
    state, steps = game.state, game.history.steps()
    changes = (turn for turn in state.turns if turn.kind not in (TurnKind.ASK, TurnKind.LIFE))
    hinted = {
        turn for hint, turn in pairwise(changes) if hint.kind == TurnKind.HINT and hint.move == turn.move
    }
    found = [
        (at, turn) for at, turn in enumerate(state.standing_moves) if turn.choices and turn not in hinted
    ]
    if not found:
        return None
    at, turn = max(found, key=lambda each: (each[1].traps / each[1].choices, each[1].choices))
    number = move_number(steps, at + 1)
    return HardestMove(state.name_of(turn), number, steps[at].position, Move.parse(turn.move), turn.traps)
