"""The searches behind a review, as jobs that each take a worker for only a moment.

A game is searched from its end back to its start. The player's own moves then give every position a win to
beat, which makes most searches small.
"""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from bastion.engine.aids import collect, with_collecting
from bastion.engine.history import History, steps_of_line
from bastion.engine.moves import Move, Place, count_moves, read_line, write_line
from bastion.engine.position import Position, Variant
from bastion.engine.puzzles import Cost, Proof
from bastion.engine.solver import BUDGETS, WIDTHS, Effort, Verdict, shorter_win, solve
from bastion.services.solver.searches import blunder_in, verdict_of

# A review searches from every position, so together they share one search's budget.
_BUDGET = BUDGETS[Effort.SHORT]
_MOST_SEARCHES = 150
_MOST_POSITIONS = 60_000  # for one search
_POSITIONS_A_SLICE = 15_000


class Findings(NamedTuple):
    needed: list[int]  # by the best win found: at the start, then after each turn while there was one
    proven: list[bool]  # for each of those, whether no win is shorter
    lost_at: int | None  # as Blunder.turn
    better: list[tuple[int, str]]  # each turn that was a mistake, with the best win from just before it


class Win(NamedTuple):
    """The best win found from a position, as text, which is quick to send between processes."""

    position: str
    line: str
    moves: int
    is_shortest: bool


class Progress(NamedTuple):
    variant: Variant
    lost_at: int | None
    positions: tuple[str, ...]  # the start, then after each turn while the game could be won
    turns: tuple[str, ...]  # between those
    at_least: tuple[int, ...]  # the moves that each position needs, as far as the deal's par proves it
    unsearched: int  # how many positions, from the start
    budget: int
    wins: dict[str, Win | None]  # for each of the positions, by `layout_of`


def begin(history: History, best_line: Sequence[Move], is_par: bool) -> Progress:
    steps = history.steps()
    blunder = blunder_in(steps) if verdict_of(history.position) is Verdict.IMPOSSIBLE else None
    alive = steps[: blunder.turn] if blunder else steps
    costs = accumulate(count_moves(step.moves) for step in alive)
    positions = [collect(step.position)[0] for step in alive]
    progress = Progress(
        history.dealt.variant,
        blunder.turn if blunder else None,
        positions=tuple(map(str, positions)),
        turns=tuple(write_line(step.moves) for step in alive[1:]),
        at_least=tuple(count_moves(best_line) * is_par - cost for cost in costs),
        unsearched=len(alive),
        budget=_BUDGET,
        wins=dict.fromkeys(map(layout_of, positions)),
    )
    if best_line:
        _note_line(progress, collect(history.dealt)[0], best_line, is_par)
    return progress


def go_on(progress: Progress) -> Progress:
    progress, work = progress._replace(wins=dict(progress.wins)), 0
    while progress.unsearched and work < _POSITIONS_A_SLICE:
        spent = _search(progress, progress.unsearched - 1)
        progress = progress._replace(unsearched=progress.unsearched - 1, budget=progress.budget - spent)
        work += spent + 100  # a position with no search takes time too
    return progress


def findings(progress: Progress) -> Findings:
    """Return what the searches found. A mistake is a turn that lost, or lengthened the best win found."""
    positions = [Position.parse(text, progress.variant) for text in progress.positions]
    costs = [count_moves(read_line(turn)) for turn in progress.turns]
    # A search can improve a position that the game came back to, and so those just before that return.
    for at in reversed(range(len(costs))):
        _note_as_played(progress, at)
    wins = list(takewhile(bool, (progress.wins.get(layout_of(position)) for position in positions)))
    needed, proven, better = list[int](), list[bool](), list[int]()
    for at, win in enumerate(filter(None, wins)):
        is_proven = win.is_shortest
        if at and win.moves + costs[at - 1] > needed[-1]:
            better.append(at)
        elif at:
            is_proven = is_proven or proven[-1]
        needed.append(win.moves)
        proven.append(is_proven)
    if progress.lost_at and progress.lost_at == len(needed):
        better.append(progress.lost_at)
    lines = [(turn, write_line(_line_from(progress, positions[turn - 1]) or ())) for turn in better]
    return Findings(needed, proven, progress.lost_at, lines)


def judge(after: Position, cost: int, needed: int) -> Cost | Verdict:
    """Judge a turn where the best win found had `needed` moves. WINNABLE means that it is as good."""
    after = collect(after)[0]
    first = solve(after)
    if first.verdict is Verdict.IMPOSSIBLE:
        return Cost(Proof.LOST, None)
    if first.verdict is Verdict.WINNABLE and cost + count_moves(first.moves) <= needed:
        return Verdict.WINNABLE
    for width in WIDTHS:
        found = shorter_win(after, needed - cost + 1, [width], 2 * _MOST_POSITIONS)
        if found.line:
            return Verdict.WINNABLE
        if found.is_complete:
            if first.verdict is not Verdict.WINNABLE:
                return Cost(Proof.AT_LEAST, needed + 1)
            best = solve(after, Effort.SHORTEST, budget=_MOST_POSITIONS)
            if best.is_shortest:
                return Cost(Proof.EXACT, cost + count_moves(best.moves))
            return Cost(Proof.WINS, needed + 1)
    return Verdict.UNKNOWN


def _search(progress: Progress, at: int) -> int:
    """Note the best win that can be found from one of the game's positions, and give the positions spent."""
    position = Position.parse(progress.positions[at], progress.variant)
    if at < len(progress.turns):
        _note_as_played(progress, at)
    known, every = progress.wins.get(layout_of(position)), len(progress.positions) // _MOST_SEARCHES + 1
    if known is None:
        solution = solve(position, Effort.SHORTEST, budget=_MOST_POSITIONS)
        if solution.verdict is Verdict.WINNABLE:
            _note_line(progress, position, solution.moves, solution.is_shortest)
        return solution.positions
    if known.moves <= progress.at_least[at]:
        progress.wins[layout_of(position)] = known._replace(is_shortest=True)
    elif not known.is_shortest and at % every == 0:
        # Most searches end early, so each may take twice its share.
        budget = min(2 * progress.budget // (at // every + 2), _MOST_POSITIONS)
        found = shorter_win(position, known.moves, WIDTHS, budget)
        if line := found.line or (found.is_complete and _line_from(progress, position)):
            _note_line(progress, position, line, found.is_complete)
        return found.positions
    return 0


def _note_as_played(progress: Progress, at: int) -> None:
    before, after = (Position.parse(text, progress.variant) for text in progress.positions[at : at + 2])
    rest, known = progress.wins.get(layout_of(after)), progress.wins.get(layout_of(before))
    turn = read_line(progress.turns[at])
    if rest and (known is None or count_moves(turn) + rest.moves < known.moves):
        line = with_collecting(before, [*turn, *(_line_from(progress, after) or ())])
        _note(progress, before, line, is_shortest=False)


def _note_line(progress: Progress, start: Position, line: Sequence[Move], is_shortest: bool) -> None:
    """Note the rest of a win for each position on it. The rest of a shortest win is shortest too."""
    rest: tuple[Move, ...] = ()
    for step in reversed(steps_of_line(start, with_collecting(start, line))):
        _note(progress, step.position, rest, is_shortest)
        rest = step.moves + rest


def _note(progress: Progress, position: Position, line: Sequence[Move], is_shortest: bool) -> None:
    if (key := layout_of(position)) not in progress.wins:
        return
    win, known = Win(str(position), write_line(line), count_moves(line), is_shortest), progress.wins[key]
    if known is None or (win.moves, not win.is_shortest) < (known.moves, not known.is_shortest):
        progress.wins[key] = win


def _line_from(progress: Progress, position: Position) -> list[Move] | None:
    """Return the best win found from a position, even if it was found with the piles in other places."""
    if (win := progress.wins.get(layout_of(position))) is None:
        return None
    found_at = Position.parse(win.position, progress.variant)
    places = dict(zip(_places_by_pile(found_at), _places_by_pile(position), strict=True))
    return [Move(card, places.get(to, to)) for card, to in read_line(win.line)]


def _places_by_pile(position: Position) -> list[Place]:
    return sorted(position.places, key=lambda place: (place.is_cell, position.top(place) or 0))


def layout_of(position: Position) -> str:
    """Return a key that is the same for positions whose columns, or cells, differ only in their order."""
    piles = str(position).split()
    return " ".join([*sorted(piles[:10]), *sorted(piles[10:])])
