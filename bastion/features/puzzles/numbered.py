"""A puzzle on its own: a numbered one, whose first try may be rated, or one from the player's own game."""

from contextlib import suppress
from dataclasses import dataclass

from bastion.core.context import Context
from bastion.core.game import Game, Outcome
from bastion.engine.puzzles import Idea
from bastion.features.puzzles import ratings
from bastion.features.puzzles.events import PuzzleDecided
from bastion.features.puzzles.judging import PuzzleMode, PuzzleState, feedback_of, not_stored, steps_of
from bastion.features.puzzles.views import AboutPuzzle
from data import games, puzzles
from data.database import Session
from data.errors import StorageError
from data.games import StoredGame


def puzzle_slot(number: int) -> str:
    return f"puzzle {number}"


@dataclass(frozen=True, slots=True, kw_only=True)
class NumberedState(PuzzleState):
    number: int | None = None
    is_rated: bool = False
    practised: str = ""  # the idea for which the player asked
    is_newly_decided: bool = not_stored(False)

    @property
    def idea(self) -> Idea:
        return Idea(self.practised) if self.practised else self.puzzle.idea


class NumberedMode(PuzzleMode[NumberedState]):
    name = "puzzle"

    async def read_state(self, context: Context, stored: StoredGame) -> NumberedState:
        return NumberedState.read(stored.memo, puzzles=stored.puzzles)

    async def about(self, context: Context, game: Game[NumberedState]) -> AboutPuzzle:
        state, new_rating = game.state, None
        if (game.ending or state.is_newly_decided) and state.number and state.is_rated:
            with suppress(StorageError):
                new_rating = await ratings.new_rating(context.db, game.owner.id, state.number)
        practised = state.idea if state.practised else None
        return AboutPuzzle(
            steps_of(game), feedback_of(game), state.number, state.is_rated, new_rating, practised
        )

    def help_needs_consent(self, game: Game[NumberedState]) -> bool:
        return game.state.is_rated and game.state.is_clean

    async def before_saving(self, context: Context, before: Game[NumberedState], outcome: Outcome) -> Outcome:
        """A loss is settled at the first miss or hint, so walking away cannot dodge it."""
        game, state = outcome.game, outcome.game.state
        is_decided = game.position.is_won or not state.is_clean
        if state.number and state.is_rated and is_decided and before.state.is_clean:
            decided = PuzzleDecided(game.owner.id, state.number, state.is_clean)
            return outcome._replace(game=game.with_state(is_newly_decided=True), events=[decided])
        return outcome


PUZZLE = NumberedMode()


async def spend_first_tries(db: Session, player_id: int, met: list[int]) -> None:
    """Make puzzles that were met elsewhere unrated from now on, even one that was open already."""
    for number in met:
        await puzzles.meet(db, player_id, number, is_rated=False)
    if (waiting := await puzzles.pending(db, player_id)) and waiting in met:
        await puzzles.cancel_pending(db, player_id)
        # While it was pending it had no miss and no hint, so its state loses nothing else.
        await games.set_memo(db, player_id, puzzle_slot(waiting), NumberedState(number=waiting).write())
