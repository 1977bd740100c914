"""Trying a mistake again: one turn, which stays on the board if it is as good as the best found."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum

from bastion.core.advice import with_purpose
from bastion.core.context import Context
from bastion.core.game import Game, Mode, Outcome
from bastion.core.views import Action
from bastion.engine.aids import Aids, collect
from bastion.engine.history import History, Turn
from bastion.engine.moves import count_moves, read_line
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.puzzles import Cost, why_move
from bastion.engine.puzzles.reasons import are_alike
from bastion.engine.solver import Verdict
from bastion.features.reviews import searches
from bastion.features.reviews.refusals import ReviewRefusal
from bastion.features.reviews.views import AboutRetry, Miss
from bastion.services.registry import services
from data.games import StoredGame


@dataclass(frozen=True, slots=True, kw_only=True)
class RetryState:
    """The fields' names are keys in the database, so they never change."""

    game_id: int
    turn: int
    next_turn: int | None
    number: int
    out_of: int
    played: str  # the turn that was the mistake
    solution: str
    is_proven: bool
    miss: Miss | None = None  # the turn that has just been tried, which is not stored


class RetryMode(Mode[RetryState]):
    name = "retry"
    is_side_game = True
    ends_when_won = False  # so that the same mistake can be tried once more
    judges_moves = True
    # The mistake may have been to leave a card out, so nothing goes home until a turn is judged.
    fixed_aids = Aids(auto_collect=False, auto_complete=False)

    async def read_state(self, context: Context, stored: StoredGame) -> RetryState:
        return RetryState(**json.loads(stored.memo))

    def write_state(self, state: RetryState) -> str:
        return json.dumps({name: getattr(state, name) for name in state.__slots__ if name != "miss"})

    async def about(self, context: Context, game: Game[RetryState]) -> AboutRetry:
        state, solution = game.state, read_line(game.state.solution)
        return AboutRetry(
            game_id=state.game_id,
            turn=state.turn,
            next_turn=state.next_turn,
            number=state.number,
            out_of=state.out_of,
            played=read_line(state.played),
            needed=count_moves(solution),
            is_proven=state.is_proven,
            is_solved=not game.history.at_start,
            reason=why_move(game.history.dealt, solution) if _is_the_better_move(game) else None,
            miss=state.miss,
        )

    def allows(self, game: Game[RetryState]) -> set[Action]:
        return super().allows(game) & {Action.MOVE, Action.HINT} if game.history.at_start else set()

    def refusal_code(self, game: Game[RetryState], action: Action) -> StrEnum:
        if game.history.at_start:
            return super().refusal_code(game, action)
        return ReviewRefusal.RETRY_OVER

    async def advise(self, context: Context, game: Game[RetryState], *, rewind: bool) -> Outcome:
        return Outcome(game, advice=with_purpose(game.position, read_line(game.state.solution)[0]))

    def make_moves(self, game: Game[RetryState], text: str, vocabulary: Vocabulary) -> Outcome:
        """Several typed moves are judged together, as one turn."""
        line = play_text(game.history, text, Aids(), vocabulary).line
        position, home = collect(game.position.play_all(line))
        turns = (*game.history.played, Turn((*line, *home)))
        return Outcome(replace(game, history=History(game.history.dealt, position, turns)))

    async def before_saving(self, context: Context, before: Game[RetryState], outcome: Outcome) -> Outcome:
        game = outcome.game
        if _is_the_better_move(game):
            return outcome
        await context.announce_wait()
        needed = count_moves(read_line(game.state.solution))
        found = await services(context).workers.run_long(
            game.owner.id, searches.judge, game.position, game.history.moves, needed
        )
        if found is Verdict.WINNABLE:
            return outcome
        return Outcome(
            before.with_state(miss=Miss(game.history.line, found if isinstance(found, Cost) else None))
        )


def _is_the_better_move(game: Game[RetryState]) -> bool:
    line, better = game.history.line, read_line(game.state.solution)[0]
    if not line or count_moves(line[1:]):
        return False
    if line[0].goes_home or better.goes_home:
        return line[0] == better
    return are_alike(game.history.dealt, line[0], better)


RETRY = RetryMode()
