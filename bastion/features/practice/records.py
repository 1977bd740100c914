"""A player's results in one game."""

from collections.abc import Container
from datetime import date

from bastion.core.days import Zone
from bastion.core.scores import Par, Score
from bastion.engine.position import Variant
from bastion.features.practice.views import Result
from data import practice
from data.database import Session
from data.practice import PastGame


async def results(
    db: Session, player_id: int, variant: Variant, today: date, secrets: Container[int], kinds: Container[str]
) -> list[Result]:
    """Return the player's results, in the order that the games ended."""
    ended = [
        (ended_at, game)
        for game in await practice.played(db, player_id, variant)
        if game.kind in kinds and (ended_at := _ended_at(game, today)) is not None
    ]
    return [
        Result(
            game.id,
            None if game.deal in secrets else game.deal,
            game.day,
            None if game.best_moves is None else Score(bool(game.best_aided), game.best_moves),
            Par.of(game.par, game.is_par),
        )
        for _, game in sorted(ended)
    ]


def by_merit(results: list[Result]) -> list[Result]:
    """Return the wins: unaided before aided, and then closest to par."""
    merits = [
        (win.aided, win.moves / max(result.par.moves, 1) if result.par else float("inf"), win.moves, at)
        for at, result in enumerate(results)
        if (win := result.win)
    ]
    return [results[merit[-1]] for merit in sorted(merits)]


def _ended_at(game: PastGame, today: date) -> float | None:
    """Return when a game ended. A day's game that was never won is lost when its day ends."""
    if game.ended_at is None and game.day and game.day < today:
        return Zone().end_of(game.day).timestamp() * 1000
    return game.ended_at
