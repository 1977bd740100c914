"""A puzzle on its own: a numbered one, whose first try may be rated, or one from the player's own game."""

from contextlib import suppress
from dataclasses import dataclass

from bastion.core.context import Context
from bastion.core.game import Game, Outcome
from bastion.features.puzzles.events import PuzzleDecided
from bastion.features.puzzles.judging import PuzzleMode, PuzzleState, steps_of
from bastion.features.puzzles.views import AboutPuzzle, NewRating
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


class NumberedMode(PuzzleMode[NumberedState]):
    name = "puzzle"

    async def read_state(self, context: Context, stored: StoredGame) -> NumberedState:
        return NumberedState.read(stored.memo, puzzles=stored.puzzles)

    async def about(self, context: Context, game: Game[NumberedState]) -> AboutPuzzle:
        state, new_rating = game.state, None
        if game.ending and state.number and state.is_rated:
            with suppress(StorageError):
                new_rating = await _new_rating(context.db, game.owner.id, state.number)
        return AboutPuzzle(steps_of(game), state.miss, state.number, state.is_rated, new_rating)

    async def before_saving(self, context: Context, before: Game[NumberedState], outcome: Outcome) -> Outcome:
        """A loss is settled at the first miss or hint, so walking away cannot dodge it."""
        game, state = outcome.game, outcome.game.state
        is_decided = game.position.is_won or not state.is_clean
        if state.number and state.is_rated and is_decided and before.state.is_clean:
            return outcome._replace(events=[PuzzleDecided(game.owner.id, state.number, state.is_clean)])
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


async def _new_rating(db: Session, player_id: int, number: int) -> NewRating | None:
    """A loss is settled at the first miss, so other puzzles may have moved the rating since."""
    if (result := await puzzles.result(db, player_id, number)) is None:
        return None
    now = round(latest.rating) if (latest := await puzzles.rating_of(db, player_id)) else result.rating
    return NewRating(now, result.gain if now == result.rating else None)
