"""A race: ever longer puzzles, one after another in one game, against the racer's own clock."""

from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from bastion.core.context import Context
from bastion.core.game import Game, Outcome
from bastion.core.views import Action, Countdown
from bastion.features.puzzles.judging import PuzzleMode, feedback_of, steps_of
from bastion.features.puzzles.series import SeriesState, next_puzzle
from bastion.features.puzzles.views import MISSES_A_STEP
from bastion.features.races.events import RacerProgressed
from bastion.features.races.refusals import RaceRefusal
from bastion.features.races.standings import result_for
from bastion.features.races.views import AboutRace
from data.errors import StorageError
from data.games import StoredGame

SECONDS = 180


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceState(SeriesState):
    race_id: int = 0
    ends_at: int = 0
    solved: int = 0
    lost_the_last: bool = False  # the puzzle before this one earned nothing

    def progress(self, player_id: int) -> RacerProgressed:
        return RacerProgressed(
            player_id, self.race_id, self.ends_at, self.reached, self.solved, self.total_misses
        )


class RaceMode(PuzzleMode[RaceState]):
    name = "race"

    async def read_state(self, context: Context, stored: StoredGame) -> RaceState:
        return RaceState.read(stored.memo, puzzles=stored.puzzles)

    async def about(self, context: Context, game: Game[RaceState]) -> AboutRace:
        state, result = game.state, None
        if game.ending:
            with suppress(StorageError):
                result = await result_for(context.db, game.owner.id, state.race_id, game.now)
        clock = Countdown(state.ends_at, max(0, state.ends_at - game.now))
        score = state.reached + 1, state.solved, state.total_misses
        return AboutRace(
            steps_of(game), feedback_of(game), state.race_id, *score, clock, result, state.lost_the_last
        )

    def is_out_of_time(self, game: Game[RaceState]) -> bool:
        return game.now >= game.state.ends_at

    def allows(self, game: Game[RaceState]) -> set[Action]:
        return set() if self.is_out_of_time(game) else {Action.MOVE, Action.STOP}

    def refusal_code(self, game: Game[RaceState], action: Action) -> StrEnum:
        return RaceRefusal.NO_HINTS if action is Action.HINT else super().refusal_code(game, action)

    async def before_saving(self, context: Context, before: Game[RaceState], outcome: Outcome) -> Outcome:
        game = _next_puzzle(outcome.game) if outcome.game.position.is_won else outcome.game
        if game.state == before.state:
            return outcome
        return outcome._replace(game=game, events=[game.state.progress(game.owner.id)])


def _next_puzzle(game: Game[RaceState]) -> Game[RaceState]:
    """A puzzle in which the bot had to play a move earns nothing, or guessing would win races."""
    counts = max(steps_of(game).misses) < MISSES_A_STEP
    game = game.with_state(solved=game.state.solved + counts, lost_the_last=not counts)
    return game.with_state(ends_at=game.now) if game.state.is_at_the_last else next_puzzle(game)


RACE = RaceMode()
