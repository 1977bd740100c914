"""A race: ever longer puzzles, one after another in one game, against the racer's own clock."""

from contextlib import suppress
from dataclasses import dataclass, replace

from bastion.core.context import Context
from bastion.core.game import Game, Outcome
from bastion.core.views import Action, Countdown
from bastion.engine.history import History
from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.judging import COLLECTING, PuzzleMode, PuzzleState, steps_of
from bastion.features.puzzles.views import MISSES_A_STEP
from bastion.features.races.events import RacerProgressed
from bastion.features.races.standings import result_for
from bastion.features.races.views import AboutRace
from data.errors import StorageError
from data.games import StoredGame

SECONDS = 180


@dataclass(frozen=True, slots=True, kw_only=True)
class RaceState(PuzzleState):
    race_id: int = 0
    ends_at: int = 0
    reached: int = 0  # puzzles behind the racer
    solved: int = 0

    @property
    def puzzle(self) -> Puzzle:
        return Puzzle.read(self.puzzles.split("\n")[self.reached])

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
        return AboutRace(steps_of(game), state.miss, state.race_id, *score, clock, result)

    def is_out_of_time(self, game: Game[RaceState]) -> bool:
        return game.now >= game.state.ends_at

    def allows(self, game: Game[RaceState]) -> set[Action]:
        return set() if self.is_out_of_time(game) else {Action.MOVE, Action.STOP}

    async def before_saving(self, context: Context, before: Game[RaceState], outcome: Outcome) -> Outcome:
        game = _next_puzzle(outcome.game) if outcome.game.position.is_won else outcome.game
        if game.state == before.state:
            return outcome
        return outcome._replace(game=game, events=[game.state.progress(game.owner.id)])


def _next_puzzle(game: Game[RaceState]) -> Game[RaceState]:
    """A puzzle in which the bot had to play a move earns nothing, or guessing would win races."""
    state = game.state
    game = game.with_state(solved=state.solved + (max(steps_of(game).misses) < MISSES_A_STEP))
    if state.reached == state.puzzles.count("\n"):
        return game.with_state(ends_at=game.now)
    game = game.with_state(
        reached=state.reached + 1, misses=(), wrong_moves=(), earlier_misses=state.total_misses
    )
    return replace(game, history=History.begin(game.state.puzzle.position, COLLECTING))


RACE = RaceMode()
