"""A rated try is a game between a player and a puzzle, and moves both their Glicko-2 ratings."""

from collections import Counter

from bastion.core.changes import Change
from bastion.core.events import Event
from bastion.engine.puzzles import Idea, Puzzle, glicko
from bastion.engine.puzzles.glicko import Rating
from bastion.features.puzzles.events import PuzzleDecided
from bastion.features.puzzles.views import PuzzleRecord, Weakness
from bastion.features.rankings.events import MiniSolved
from data import puzzles
from data.database import Session
from data.puzzles import Result, StoredRating

_TRIES_TO_TELL = 2  # of one idea, before it can be called a weakness


async def on_event(change: Change, event: Event) -> None:
    match event:
        case PuzzleDecided(player_id, number, is_won):
            await _rate(change.db, player_id, number, is_won)
        case MiniSolved(player_id, day, misses, aided, in_time):
            await puzzles.add_mini_win(change.db, player_id, day, misses, aided, in_time, change.now_ms)


async def level_of(db: Session, player_id: int) -> float:
    """The low end of what the rating could be, so that a newcomer climbs to theirs from below."""
    rating = await _rating_of(db, player_id)
    return rating.value - rating.deviation


async def record_of(db: Session, player_id: int) -> PuzzleRecord:
    results = await puzzles.results(db, player_id)
    tried = Counter(Idea(result.idea) for result in results)
    won = Counter(Idea(result.idea) for result in results if result.is_won)
    weak = [
        Weakness(idea, won[idea], tries)
        for idea, tries in tried.items()
        if _TRIES_TO_TELL <= tries > won[idea]
    ]
    return PuzzleRecord(
        [result.rating for result in results],
        won.total(),
        min(weak, key=lambda weakness: weakness.won / weakness.tried, default=None),
    )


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
    await puzzles.rate_player(db, player_id, StoredRating(*rated))
    await puzzles.rate_puzzle(db, number, StoredRating(*glicko.after(puzzle, player, not is_won)))
    idea, now = Puzzle.read(stored.puzzle).idea, round(rated.value)
    await puzzles.decide(db, player_id, number, Result(is_won, idea, now, now - round(player.value)))
