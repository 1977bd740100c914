"""A player's record in rated puzzles and in Minis."""

from collections import Counter
from contextlib import suppress
from datetime import date, timedelta

from bastion.core.context import Context
from bastion.core.days import DAYS_BACK, ONE_DAY
from bastion.engine.puzzles import Idea, Puzzle
from bastion.features.puzzles.judging import PuzzleState
from bastion.features.puzzles.views import (
    PUZZLES_BEFORE_A_RATING,
    SPREAD_ROWS,
    MiniRecord,
    MiniResult,
    PuzzleRecord,
    Weakness,
    Week,
)
from bastion.features.rankings import streaks
from data import puzzles
from data.database import Session

_TRIES_TO_TELL = 2  # of one idea, before it can be called a weakness
_RECENT_MINIS = 60


async def puzzle_record(db: Session, player_id: int) -> PuzzleRecord:
    results = await puzzles.results(db, player_id)
    tries = [(Idea(result.idea), result.is_won) for result in results]
    for mini in await puzzles.recent_minis(db, player_id, _RECENT_MINIS):
        tries.append((Puzzle.read(mini.puzzle).idea, not mini.misses and not mini.aided))
    return PuzzleRecord(
        [result.rating for result in results[PUZZLES_BEFORE_A_RATING - 1 :]],
        len(results),
        sum(result.is_won for result in results),
        _weakest(tries),
    )


def _weakest(tries: list[tuple[Idea, bool]]) -> Weakness | None:
    tried, won = Counter(idea for idea, _ in tries), Counter(idea for idea, is_won in tries if is_won)
    weak = [
        Weakness(idea, won[idea], count)
        for idea, count in tried.items()
        if _TRIES_TO_TELL <= count > won[idea]
    ]
    return min(weak, key=lambda each: (each.won / each.tried, -each.tried), default=None)


async def mini_record(context: Context, in_month: date) -> MiniRecord:
    results, today = await _mini_results(context.db.reports, context.player.id), context.today
    oldest = today - timedelta(DAYS_BACK)
    month = min(max(in_month, oldest), today).replace(day=1)
    following = (month + timedelta(31)).replace(day=1)
    days = (month + timedelta(ahead) for ahead in range((following - month).days))
    spread = Counter(min(result.misses, SPREAD_ROWS - 1) for result in results.values())
    return MiniRecord(
        played=len(results),
        perfect=sum(result.is_perfect for result in results.values()),
        streak=await streaks.of_player(context),
        spread=[spread[misses] for misses in range(SPREAD_ROWS)],
        month=month,
        days={day: results.get(day) for day in days if oldest <= day <= today},
        today=today,
        earlier=(month - ONE_DAY).replace(day=1) if month > oldest else None,
        later=following if following <= today else None,
    )


async def week_of(db: Session, player_id: int, day: date) -> Week:
    """Return the player's Minis in the week of that day."""
    days = [day + timedelta(weekday - day.weekday()) for weekday in range(7)]
    wins = await puzzles.mini_wins(db, player_id, days[0], days[-1])
    results = {win.day: MiniResult(win.misses, win.aided, in_time=True) for win in wins if win.in_time}
    return {each: results.get(each) for each in days}


async def _mini_results(db: Session, player_id: int) -> dict[date, MiniResult]:
    results = {}
    for past in await puzzles.past_minis_won(db, player_id):
        with suppress(TypeError, ValueError):  # a damaged game is left out
            state = PuzzleState.read(past.memo)
            results[past.day] = MiniResult(state.total_misses, bool(state.hints), in_time=False)
    for win in await puzzles.mini_wins(db, player_id):
        results[win.day] = MiniResult(win.misses, win.aided, win.in_time)
    return results
