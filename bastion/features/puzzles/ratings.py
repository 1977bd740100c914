"""A rated try is a game between a player and a puzzle, and moves both their Glicko-2 ratings."""

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.engine.puzzles import Puzzle, glicko
from bastion.engine.puzzles.glicko import Rating
from bastion.features.puzzles.events import PuzzleDecided
from bastion.features.puzzles.views import PUZZLES_BEFORE_A_RATING, NewRating
from bastion.features.rankings.events import MiniSolved
from data import puzzles
from data.database import Session
from data.puzzles import Result, StoredRating

_LARGEST_CHANGE = 100  # once the rating is shown


async def on_event(change: Change, event: Event) -> None:
    match event:
        case PuzzleDecided(player_id, number, is_won):
            await _rate(change.db, player_id, number, is_won)
        case MiniSolved(player_id, day, misses, aided, in_time):
            await puzzles.add_mini_win(change.db, player_id, day, misses, aided, in_time, change.now_ms)


async def level_of(db: Session, player_id: int) -> float:
    """Return the low end of what the rating could be, so that a newcomer climbs to theirs from below."""
    rating = await _rating_of(db, player_id)
    return rating.value - rating.deviation


async def new_rating(db: Session, player_id: int, number: int) -> NewRating | None:
    """A loss is settled at the first miss, so other puzzles may have moved the rating since."""
    if (result := await puzzles.result(db, player_id, number)) is None:
        return None
    tried = await puzzles.count_results(db, player_id)
    if tried < PUZZLES_BEFORE_A_RATING:
        return NewRating(None, None, PUZZLES_BEFORE_A_RATING - tried)
    now = round((await _rating_of(db, player_id)).value)
    return NewRating(now, result.gain if now == result.rating and tried > PUZZLES_BEFORE_A_RATING else None)


async def _rating_of(db: Session, player_id: int) -> Rating:
    return Rating(*await puzzles.rating_of(db, player_id) or ())


async def _rate(db: Session, player_id: int, number: int, is_won: bool) -> None:
    if await puzzles.pending(db, player_id) != number or (stored := await puzzles.get(db, number)) is None:
        return
    player, puzzle = (
        await _rating_of(db, player_id),
        Rating(stored.rating, stored.deviation, stored.volatility),
    )
    rated = glicko.after(player, puzzle, is_won)
    if await puzzles.count_results(db, player_id) >= PUZZLES_BEFORE_A_RATING:
        shown = round(player.value)
        rated = rated._replace(value=min(max(rated.value, shown - _LARGEST_CHANGE), shown + _LARGEST_CHANGE))
    await puzzles.rate_player(db, player_id, StoredRating(*rated))
    await puzzles.rate_puzzle(db, number, StoredRating(*glicko.after(puzzle, player, not is_won)))
    idea, now = Puzzle.read(stored.puzzle).idea, round(rated.value)
    await puzzles.decide(db, player_id, number, Result(is_won, idea, now, now - round(player.value)))
