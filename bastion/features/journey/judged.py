"""The levels of the first chapter, whose moves are judged as a puzzle's are."""

from dataclasses import dataclass
from enum import StrEnum

from bastion.core.context import Context
from bastion.core.events import Event
from bastion.core.game import Game
from bastion.core.scores import Score
from bastion.core.views import Action
from bastion.engine.levels import level
from bastion.engine.puzzles import advise, warm_ups
from bastion.features.journey.events import LevelWon
from bastion.features.journey.refusals import JourneyRefusal
from bastion.features.journey.stars import stars_for_steps
from bastion.features.journey.views import AboutJudgedLevel, Standing
from bastion.features.puzzles.judging import PuzzleMode, PuzzleState, feedback_of, steps_of
from data.games import StoredGame

_MISSES_BEFORE_SKIP = 2


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgedState(PuzzleState):
    number: int
    best: int = 0
    is_reached: bool = False

    @property
    def has_tried(self) -> bool:
        return len(self.misses) >= _MISSES_BEFORE_SKIP


class JudgedLevelMode(PuzzleMode[JudgedState]):
    name = "judged-level"
    ends_when_won = False  # one game serves every try

    async def read_state(self, context: Context, stored: StoredGame) -> JudgedState:
        return JudgedState.read(stored.memo, puzzles=stored.puzzles)

    async def about(self, context: Context, game: Game[JudgedState]) -> AboutJudgedLevel:
        state, steps, boards = game.state, steps_of(game), warm_ups()
        stars = stars_for_steps(steps) if game.position.is_won else 0
        best = max(state.best, stars)
        may_skip = state.is_reached and state.has_tried and not best
        return AboutJudgedLevel(
            steps,
            feedback_of(game),
            Standing(level(state.number), stars, best, state.is_reached, may_skip),
            boards[state.number - 1].basic if state.number <= len(boards) else None,
            advise(state.puzzle, state.puzzle.position).move.card if state.number < len(boards) else None,
        )

    def refusal_code(self, game: Game[JudgedState], action: Action) -> StrEnum:
        return JourneyRefusal.LEVEL_OVER if game.position.is_won else super().refusal_code(game, action)

    def finish(self, game: Game[JudgedState], win: Score) -> list[Event]:
        return [LevelWon(game.owner.id, game.state.number, stars_for_steps(steps_of(game)))]


JUDGED_LEVEL = JudgedLevelMode()
