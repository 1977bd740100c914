"""What every puzzle's mode shares: each move is judged at once, and a wrong one is taken back."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self, TypeVar

from bastion.core.advice import with_purpose
from bastion.core.chosen_moves import card_without_place, was_tried
from bastion.core.context import Context
from bastion.core.game import Game, Mode, Outcome
from bastion.core.views import Action
from bastion.engine.aids import Aids
from bastion.engine.errors import IllegalMove
from bastion.engine.history import History
from bastion.engine.moves import Move, Place
from bastion.engine.notation.playing import offering_legal_moves
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.requests import Request
from bastion.engine.notation.singles import singles_for
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.phrases import Objection
from bastion.engine.puzzles import Idea, Puzzle, Reason, advise, judge_miss, tallest_column, why_right
from bastion.features.puzzles.refusals import PuzzleRefusal
from bastion.features.puzzles.views import MISSES_A_STEP, Feedback, Miss, Steps

COLLECTING = Aids()
_NOT_STORED = {"is_stored": False}

read_puzzle = lru_cache(maxsize=256)(Puzzle.read)


def not_stored(default: Any = None) -> Any:
    """Declare a field of a puzzle's state that is worked out afresh each time."""
    return field(default=default, metadata=_NOT_STORED)


@dataclass(frozen=True, slots=True, kw_only=True)
class PuzzleState:
    """The stored fields' names are keys in the database, so they never change."""

    misses: tuple[int, ...] = ()  # for each, the step at which it came
    wrong_moves: tuple[str, ...] = ()  # those of the last misses, since older games did not keep them
    hints: tuple[int, ...] = ()
    earlier_misses: int = 0  # those that count, but were not made on this board
    shows_rules: bool = False
    puzzles: str = not_stored("")  # a line each, answers and all
    just_missed: Move | None = not_stored()  # the move of this turn, even if it cost no further miss
    previous_board: Feedback | None = not_stored()  # how it ended, if this turn ended it

    @classmethod
    def read(cls, memo: str, **more: Any) -> Self:
        values: dict[str, Any] = {
            name: tuple(each) if type(each) is list else each for name, each in dict(json.loads(memo)).items()
        }
        return cls(**values, **more)

    def write(self) -> str:
        names = (each.name for each in fields(self) if each.metadata != _NOT_STORED)
        return json.dumps({name: value for name in names if (value := getattr(self, name))})

    @property
    def puzzle(self) -> Puzzle:
        return read_puzzle(self.puzzles)

    @property
    def idea(self) -> Idea:
        return self.puzzle.idea

    @property
    def total_misses(self) -> int:
        return self.earlier_misses + len(self.misses)

    @property
    def is_clean(self) -> bool:
        return not self.misses and not self.hints

    def wrong_moves_at(self, step: int) -> list[Move]:
        latest_first = zip(reversed(self.misses), reversed(self.wrong_moves), strict=False)
        return [Move.parse(move) for at, move in latest_first if at == step][::-1]


AnyPuzzle = TypeVar("AnyPuzzle", bound=PuzzleState)


def with_hint(game: Game[AnyPuzzle]) -> Game[AnyPuzzle]:
    return game.with_state(hints=tuple({*game.state.hints, game.history.moves}))


def steps_of(game: Game[AnyPuzzle]) -> Steps:
    state, puzzle = game.state, game.state.puzzle
    misses = tuple(state.misses.count(step) for step in range(puzzle.par))
    idea = state.idea if game.position.is_won else None
    hinted, tallest = frozenset(state.hints), tallest_column(puzzle)
    return Steps(game.history.moves, misses, hinted, idea, state.earlier_misses, tallest, state.shows_rules)


def feedback_of(game: Game[AnyPuzzle]) -> Feedback:
    state, done = game.state, game.history.moves
    step = done if done in state.misses else done - 1
    if step < 0:
        return Feedback(previous_board=state.previous_board)
    played = None if step == done else _last_move(state.puzzle, game.history)
    misses, tried, miss = state.misses.count(step), state.wrong_moves_at(step), None
    if tried and (not played or misses >= MISSES_A_STEP):
        position = played.position if played else game.position
        wrong = judge_miss(state.puzzle, position, state.just_missed or tried[-1])
        miss = Miss(wrong, misses, judge_miss(state.puzzle, position, tried[0]).nudge)
    return Feedback(miss, played, is_new_miss=state.just_missed is not None)


def _last_move(puzzle: Puzzle, history: History) -> Reason:
    last = history.played[-1].moves
    return _explained(puzzle, tuple(history.line[: -len(last)]), last[0])


@lru_cache(maxsize=512)
def _explained(puzzle: Puzzle, before: tuple[Move, ...], move: Move) -> Reason:
    return why_right(puzzle, puzzle.position.play_all(before), move)


class PuzzleMode(Mode[AnyPuzzle]):
    is_side_game = True
    judges_moves = True
    fixed_aids = COLLECTING

    def write_state(self, state: AnyPuzzle) -> str:
        return state.write()

    def allows(self, game: Game[AnyPuzzle]) -> set[Action]:
        """There is nothing to undo, since only right moves stay on the board."""
        return super().allows(game) & {Action.MOVE, Action.HINT}

    def refusal_code(self, game: Game[AnyPuzzle], action: Action) -> StrEnum:
        return PuzzleRefusal.PUZZLE_OVER if game.position.is_won else PuzzleRefusal.NOT_IN_A_PUZZLE

    def make_moves(self, game: Game[AnyPuzzle], text: str, vocabulary: Vocabulary) -> Outcome:
        """Play as far as the first miss, or the first card that is given no place."""
        with offering_legal_moves(game.history, COLLECTING):
            requests, outcome = read_requests(text, vocabulary), Outcome(game)
            for number, request in enumerate(requests, start=1):
                try:
                    outcome = _answer(outcome.game, request)
                except IllegalMove as error:
                    if len(requests) == 1:
                        raise
                    raise IllegalMove(
                        Objection.IN_A_LIST, number=number, move=request, reason=error
                    ) from None
                if outcome.game.state.just_missed or outcome.held or outcome.game.position.is_won:
                    break
        if outcome.game is game and not outcome.held:
            raise IllegalMove(Objection.ALREADY_HOME, card=requests[0].source)
        return outcome

    async def advise(self, context: Context, game: Game[AnyPuzzle], *, rewind: bool) -> Outcome:
        advice = with_purpose(game.position, advise(game.state.puzzle, game.position).move)
        return await self.before_saving(context, game, Outcome(with_hint(game), advice=advice))


def _answer(game: Game[AnyPuzzle], request: Request) -> Outcome:
    if card := card_without_place(game.position, request):
        return Outcome(game, held=card)
    return _judge(game, singles_for(game.position, request))


def _judge(game: Game[AnyPuzzle], singles: Iterable[Move]) -> Outcome:
    puzzle = game.state.puzzle
    for number, move in enumerate(singles):
        position, history = game.position, game.history
        if number and position.place_of(move.card) is Place.HOME:
            continue  # collected part-way through a run move
        position.play(move)  # an illegal move is no miss
        if not puzzle.is_right(position, move):
            return _missed(game, puzzle, move)
        game = replace(game, history=history.play([move], COLLECTING))
    return Outcome(game)


def _missed(game: Game[AnyPuzzle], puzzle: Puzzle, move: Move) -> Outcome:
    state, step = game.state, game.history.moves
    game = game.with_state(just_missed=move)
    if was_tried(game.position, move, state.wrong_moves_at(step)):
        return Outcome(game)
    game = game.with_state(misses=(*state.misses, step), wrong_moves=(*state.wrong_moves, str(move)))
    if game.state.misses.count(step) >= MISSES_A_STEP:
        game = replace(game, history=game.history.play([advise(puzzle, game.position).move], COLLECTING))
    return Outcome(game)
