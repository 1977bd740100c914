"""Several puzzles, one after another in one game."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bastion.core.game import Game
from bastion.engine.history import History
from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.judging import COLLECTING, PuzzleState, feedback_of, read_puzzle


@dataclass(frozen=True, slots=True, kw_only=True)
class SeriesState(PuzzleState):
    reached: int = 0  # puzzles behind the player

    @property
    def puzzle(self) -> Puzzle:
        return read_puzzle(self.puzzles.split("\n")[self.reached])

    @property
    def is_at_the_last(self) -> bool:
        return self.reached == self.puzzles.count("\n")


AnySeries = TypeVar("AnySeries", bound=SeriesState)


def next_puzzle(game: Game[AnySeries]) -> Game[AnySeries]:
    state = game.state
    game = game.with_state(
        reached=state.reached + 1,
        misses=(),
        wrong_moves=(),
        earlier_misses=state.total_misses,
        previous_board=feedback_of(game),
    )
    return replace(game, history=History.begin(game.state.puzzle.position, COLLECTING))
