"""What every puzzle's mode shares: each move is judged at once, and a wrong one is taken back."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from bastion.core.game import Game, Outcome
from bastion.core.mode import Mode
from bastion.core.preferences import Preferences
from bastion.core.views import Action
from bastion.engine.aids import Aids, tap
from bastion.engine.cards import Card
from bastion.engine.errors import IllegalMove
from bastion.engine.moves import Move, Place
from bastion.engine.notation.reading import read_requests
from bastion.engine.notation.requests import Request
from bastion.engine.notation.singles import singles_for
from bastion.engine.notation.vocabulary import Vocabulary
from bastion.engine.phrases import Objection
from bastion.engine.position import Position
from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.views import MISSES_A_STEP, Miss, Steps

COLLECTING = Aids()


@dataclass(frozen=True, slots=True)
class Memo:
    misses: tuple[int, ...] = ()  # for each, the step at which it came
    hints: tuple[int, ...] = ()
    number: int | None = None
    is_rated: bool = False
    earlier_misses: int = 0  # in a race's earlier puzzles, or in this Mini before a deletion
    # In a race
    race_id: int = 0
    ends_at: int = 0
    reached: int = 0
    solved: int = 0

    @staticmethod
    def of(game: Game) -> "Memo":
        return _read_memo(game.memo)

    @staticmethod
    def read(text: str) -> "Memo":
        return _read_memo(text)

    def write(self) -> str:
        return json.dumps({name: value for name, value in asdict(self).items() if value})

    @property
    def total_misses(self) -> int:
        return self.earlier_misses + len(self.misses)

    @property
    def is_clean(self) -> bool:
        return not self.misses and not self.hints


@lru_cache(maxsize=256)  # a tap asks several times
def _read_memo(text: str) -> Memo:
    values: dict[str, Any] = json.loads(text)
    return Memo(tuple(values.pop("misses", ())), tuple(values.pop("hints", ())), **values)


def noting(game: Game, **changes: Any) -> Game:
    return replace(game, memo=replace(Memo.of(game), **changes).write())


def puzzle_of(game: Game) -> Puzzle:
    return Puzzle.read(game.puzzles.split("\n")[Memo.of(game).reached])


def steps_of(game: Game) -> Steps:
    memo, puzzle, done = Memo.of(game), puzzle_of(game), game.history.moves
    misses = tuple(memo.misses.count(step) for step in range(puzzle.par))
    idea = puzzle.idea if game.position.is_won else None
    return Steps(done, misses, frozenset(memo.hints), idea, memo.earlier_misses)


class Judged(Mode):
    is_side_game = True

    def allows(self, game: Game) -> set[Action]:
        """There is nothing to undo, since only right moves stay on the board."""
        return super().allows(game) & {Action.MOVE, Action.HINT}

    def aids(self, preferences: Preferences, take_back: bool) -> Aids:
        return COLLECTING

    def tap(self, game: Game, card: Card) -> Outcome:
        move = tap(game.position, card)
        if not game.preferences.autoplay or _has_a_choice(game.position, card):
            return Outcome(game, held=card)
        return self.following(game, _judge(game, [move]))

    def make_moves(self, game: Game, text: str, vocabulary: Vocabulary) -> Outcome:
        """As far as the first miss, or the first card that needs to be told where to go."""
        requests, outcome = read_requests(text, vocabulary), Outcome(game)
        for number, request in enumerate(requests, start=1):
            try:
                outcome = _answer(outcome.game, request)
            except IllegalMove as error:
                if len(requests) == 1:
                    raise
                raise IllegalMove(Objection.IN_A_LIST, number=number, move=request, reason=error) from None
            if outcome.miss or outcome.held or outcome.game.position.is_won:
                break
        if outcome.game is game and not outcome.held:
            raise IllegalMove(Objection.ALREADY_HOME, card=requests[0].source)
        return self.following(game, outcome)

    def hint(self, game: Game) -> Outcome:
        helped = noting(game, hints=tuple({*Memo.of(game).hints, game.history.moves}))
        return self.following(game, Outcome(helped, hint=puzzle_of(game).right_move(game.position)))

    def following(self, before: Game, outcome: Outcome) -> Outcome:
        """With whatever follows from it in this mode."""
        return outcome


def _has_a_choice(position: Position, card: Card) -> bool:
    """Empty cells are all alike, and so are empty columns."""
    return len({(place.is_cell, position.top(place)) for place in position.destinations(card)}) > 1


def _answer(game: Game, request: Request) -> Outcome:
    singles = singles_for(game.position, request)
    if singles and request.target is None and _has_a_choice(game.position, singles[0].card):
        return Outcome(game, held=singles[0].card)
    return _judge(game, singles)


def _judge(game: Game, singles: Iterable[Move]) -> Outcome:
    puzzle = puzzle_of(game)
    for number, move in enumerate(singles):
        position, history = game.position, game.history
        if number and position.place_of(move.card) is Place.HOME:
            continue  # collected part-way through a run move
        position.play(move)  # an illegal move is no miss
        if not puzzle.is_right(position, move):
            return _missed(game, puzzle, move)
        game = replace(game, history=history.play([move], COLLECTING))
    return Outcome(game)


def _missed(game: Game, puzzle: Puzzle, move: Move) -> Outcome:
    position, step, instead = game.position, game.history.moves, None
    game = noting(game, misses=(*Memo.of(game).misses, step))
    if Memo.of(game).misses.count(step) >= MISSES_A_STEP:
        instead = puzzle.right_move(position)
        game = replace(game, history=game.history.play([instead], COLLECTING))
    return Outcome(game, miss=Miss(position, move, puzzle.why_wrong(position, move), instead))
