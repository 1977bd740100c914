"""A race: ever longer puzzles, one after another in one game, against the racer's own clock."""

from dataclasses import replace

from bastion.core.game import Game, Outcome
from bastion.core.views import Action
from bastion.engine.history import History
from bastion.features.puzzles.judging import COLLECTING, Judged, Memo, noting, puzzle_of, steps_of
from bastion.features.puzzles.views import MISSES_A_STEP
from bastion.features.races.events import RacerProgressed
from bastion.features.races.views import AboutRace

SECONDS = 180


def progress(player_id: int, memo: Memo) -> RacerProgressed:
    return RacerProgressed(
        player_id, memo.race_id, memo.ends_at, memo.reached, memo.solved, memo.total_misses
    )


class Racing(Judged):
    name = "race"

    def about(self, game: Game) -> AboutRace:
        memo = Memo.of(game)
        clock = memo.ends_at, max(0, memo.ends_at - game.now)
        return AboutRace(
            steps_of(game), memo.race_id, memo.reached + 1, memo.solved, memo.total_misses, *clock
        )

    def is_out_of_time(self, game: Game) -> bool:
        return game.now >= Memo.of(game).ends_at

    def allows(self, game: Game) -> set[Action]:
        return set() if self.is_out_of_time(game) else {Action.MOVE, Action.STOP}

    def stop(self, game: Game) -> Outcome:
        return self.following(game, Outcome(noting(game, ends_at=game.now)))

    def following(self, before: Game, outcome: Outcome) -> Outcome:
        game = _next_puzzle(outcome.game) if outcome.game.position.is_won else outcome.game
        if game.memo == before.memo:
            return outcome
        return outcome._replace(game=game, events=[progress(game.player_id, Memo.of(game))])


def _next_puzzle(game: Game) -> Game:
    """A puzzle in which the bot had to play a move earns nothing, or guessing would win races."""
    memo = Memo.of(game)
    game = noting(game, solved=memo.solved + (max(steps_of(game).misses) < MISSES_A_STEP))
    if memo.reached == game.puzzles.count("\n"):
        return noting(game, ends_at=game.now)
    game = noting(game, reached=memo.reached + 1, misses=(), earlier_misses=memo.total_misses)
    return replace(game, history=History.begin(puzzle_of(game).position, COLLECTING))


RACE = Racing()
