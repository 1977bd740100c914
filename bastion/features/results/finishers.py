"""How a server's players did at a day's Mini. Whoever may not be ranked there is in none of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import accumulate

from bastion.engine.cards import Card
from bastion.engine.history import read_turns
from bastion.engine.moves import Move
from bastion.engine.position import Position
from bastion.engine.puzzles import Puzzle
from bastion.features.puzzles.mini import MiniState
from bastion.features.puzzles.views import Steps
from bastion.features.rankings.slots import mini_slot
from bastion.features.results.views import (
    MOST_NAMED,
    Finisher,
    Finishers,
    HardestStep,
    StepFigures,
    WrongMove,
)
from data import puzzles
from data.database import Session
from data.rankings import finishers


async def stored_mini(db: Session, day: date) -> Puzzle | None:
    stored = await puzzles.mini(db, day)
    return Puzzle.read(stored) if stored else None


async def ids(db: Session, server_id: int, day: date) -> list[int]:
    return [each.player_id for each in await finishers.ranked(db, server_id, day)]


async def among(db: Session, server_id: int, day: date, player_ids: Iterable[int]) -> Finishers:
    """Return those of these players who are finishers in the server."""
    wanted = set(player_ids)
    found = [each for each in await finishers.ranked(db, server_id, day) if each.player_id in wanted]
    if not found or (puzzle := await stored_mini(db, day)) is None:
        return Finishers([], 0)
    names = dict(found[:MOST_NAMED])
    finishes = {each.player_id: each for each in await finishers.finishes(db, day, mini_slot(day), [*names])}
    named = [
        Finisher(player_id, name, _steps(finish.memo, puzzle.par), finish.is_first, finish.milestone)
        for player_id, name in names.items()
        if (finish := finishes.get(player_id))
    ]
    return Finishers(named, len(found))


async def steps_of(db: Session, day: date, player_ids: Sequence[int]) -> dict[int, Steps]:
    """Return how each step went, for each of these finishers whose game can be read."""
    if (puzzle := await stored_mini(db, day)) is None:
        return {}
    finishes = await finishers.finishes(db, day, mini_slot(day), player_ids)
    return {each.player_id: steps for each in finishes if (steps := _steps(each.memo, puzzle.par))}


async def hardest_step(db: Session, server_id: int, day: date) -> HardestStep | None:
    """Return the step at which most players missed, or the earliest of those that tie."""
    caught, players = Counter[int](), 0
    for attempt in await finishers.attempts(db, server_id, day, mini_slot(day)):
        if state := _state(attempt.memo):
            players += attempt.players
            caught.update(dict.fromkeys(state.misses, attempt.players))
    step = max(sorted(caught), key=caught.__getitem__, default=None)
    return None if step is None else HardestStep(step + 1, caught[step], players)


async def step_figures(
    db: Session, server_id: int, day: date, puzzle: Puzzle
) -> tuple[int, list[StepFigures]]:
    """Count the finishers, and give the figures of each step. A player counts once for each wrong move."""
    players, at_once, wrong = 0, Counter[int](), defaultdict[int, Counter[object]](Counter)
    examples: dict[tuple[int, object], tuple[Position, Move]] = {}
    routes: dict[str, list[Position]] = {}
    for attempt in await finishers.attempts(db, server_id, day, mini_slot(day)):
        if (state := _state(attempt.memo)) is None:
            continue
        players += attempt.players
        at_once.update(dict.fromkeys(set(range(puzzle.par)) - {*state.misses, *state.hints}, attempt.players))
        if state.wrong_moves and attempt.played not in routes:
            routes[attempt.played] = _route(puzzle, attempt.played)
        made: dict[tuple[int, object], tuple[Position, Move]] = {}
        for step, text in zip(reversed(state.misses), reversed(state.wrong_moves), strict=False):
            position, move = routes[attempt.played][step], Move.parse(text)
            made[step, _identity(position, move)] = position, move
        for step, identity in made:
            wrong[step][identity] += attempt.players
        examples |= made
    figures = []
    for step in range(puzzle.par):
        commonest = [WrongMove(*examples[step, each], count) for each, count in wrong[step].most_common(1)]
        figures.append(StepFigures(at_once[step], commonest[0] if commonest else None))
    return players, figures


def _route(puzzle: Puzzle, played: str) -> list[Position]:
    """Return the position before each step. Players may win in different orders, so each has their own."""
    turns = [turn.moves for turn in read_turns(played) if not turn.is_deal]
    return list(accumulate(turns, Position.play_all, initial=puzzle.position))


def _identity(position: Position, move: Move) -> tuple[Card, bool, Card | None]:
    """Empty cells are all alike, and so are empty columns."""
    return move.card, move.to.is_cell, None if move.goes_home else position.top(move.to)


def _state(memo: str | None) -> MiniState | None:
    try:
        return MiniState.read(memo or "")
    except (TypeError, ValueError):  # one damaged game must not cost a server its post
        return None


def _steps(memo: str | None, par: int) -> Steps | None:
    if (state := _state(memo)) is None:
        return None
    misses = tuple(state.misses.count(step) for step in range(par))
    return Steps(par, misses, frozenset(state.hints), None, earlier_misses=state.earlier_misses)
