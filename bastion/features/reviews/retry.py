"""Trying a mistake again: one turn, which stays on the board if it is as good as the best found."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum

from bastion.core.advice import with_purpose
from bastion.core.chosen_moves import first_without_place
from bastion.core.context import Context
from bastion.core.game import Game, Mode, Outcome
from bastion.core.views import Action
from bastion.engine.aids import Aids, collect
from bastion.engine.history import History, Turn
from bastion.engine.moves import count_moves, read_line
from bastion.engine.notation.playing import play_text
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.puzzles import Cost, Proof, why_move
from bastion.engine.puzzles.reasons import are_alike
from bastion.engine.solver import Verdict
from bastion.features.reviews import searches
from bastion.features.reviews.refusals import ReviewRefusal
from bastion.features.reviews.views import AboutRetry, Miss
from bastion.services.registry import services
from data.games import StoredGame


@dataclass(frozen=True, slots=True, kw_only=True)
class RetryState:
    """The mistake that is being tried again. The fields' names are keys in the database."""

    game_id: int
    turn: int
    next_turn: int | None
    number: int
    out_of: int
    played: str  # the turn that was the mistake
    solution: str
    is_proven: bool
    led_to: str = ""  # the layout after the mistake
    needed_after: int | None = None  # the moves from there, if the review proved them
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
        """Play typed moves as one turn, or pick up a card that is given no place."""
        if card := first_without_place(game.history, text, Aids(), vocabulary):
            return Outcome(game, held=card)
        line = play_text(game.history, text, Aids(), vocabulary).line
        position, home = collect(game.position.play_all(line))
        turns = (*game.history.played, Turn((*line, *home)))
        return Outcome(replace(game, history=History(game.history.dealt, position, turns)))

    async def before_saving(self, context: Context, before: Game[RetryState], outcome: Outcome) -> Outcome:
        game = outcome.game
        if _is_the_better_move(game):
            return outcome
        if (found := await _judge(context, game)) is Verdict.WINNABLE:
            return outcome
        miss = Miss(game.history.line, found if isinstance(found, Cost) else None)
        return Outcome(before.with_state(miss=miss))


async def _judge(context: Context, game: Game[RetryState]) -> Cost | Verdict:
    """Return what a turn costs, or WINNABLE if it is as good as the best found."""
    state, moves = game.state, game.history.moves
    needed = count_moves(read_line(state.solution))
    if state.needed_after is not None and searches.layout_of(game.position) == state.led_to:
        total = moves + state.needed_after
        return Cost(Proof.EXACT, total) if total > needed else Verdict.WINNABLE
    await context.announce_wait()
    return await services(context).workers.run_long(
        game.owner.id, searches.judge, game.position, moves, needed
    )


def _is_the_better_move(game: Game[RetryState]) -> bool:
    line, better = game.history.line, read_line(game.state.solution)[0]
    if not line or count_moves(line[1:]):
        return False
    if line[0].goes_home or better.goes_home:
        return line[0] == better
    return are_alike(game.history.dealt, line[0], better)


RETRY = RetryMode()
