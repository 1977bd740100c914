"""The three efforts. Each goes on from where the one before stops, so more effort never gives less."""

from collections.abc import Mapping, Sequence
from math import inf
from types import MappingProxyType

from bastion.engine.position import Position
from bastion.engine.solver.first_win import first_win
from bastion.engine.solver.lines import Finding, with_moves_home
from bastion.engine.solver.solution import Effort, Solution, Verdict
from bastion.engine.solver.sweeps import Sweeper

# In positions rather than seconds, so that an answer is the same on every machine.
BUDGETS: Mapping[Effort, int] = MappingProxyType(
    {Effort.QUICK: 500_000, Effort.SHORT: 500_000, Effort.SHORTEST: 600_000}
)

# The third sweep has nearly always found par, so all that is left for the last is to prove it.
WIDTHS = (200, 1_600, 12_800, inf)


def solve(position: Position, effort: str = Effort.QUICK, *, budget: int | None = None) -> Solution:
    """Tell whether a position can be won, and how, from a search of at most `budget` positions."""
    if effort not in tuple(Effort):
        raise ValueError(f'The effort is "quick", "short" or "shortest", not {effort!r}.')
    effort = Effort(effort)
    if budget is None:
        budget = BUDGETS[effort]
    elif isinstance(budget, bool) or not isinstance(budget, int) or budget < 1:
        raise ValueError(f"A budget is a whole number of positions, at least 1, not {budget!r}.")

    line, is_complete, spent = first_win(position, budget)
    if line is None:
        return Solution(Verdict.IMPOSSIBLE if is_complete else Verdict.UNKNOWN, (), False, spent)
    is_shortest = not line
    if line and effort is not Effort.QUICK:
        shorter, is_shortest, more = _shorten(position, len(line), effort, budget - spent)
        line, spent = shorter or line, spent + more
    return Solution(Verdict.WINNABLE, with_moves_home(position, line), is_shortest, spent)


def shorter_win(position: Position, to_beat: int, widths: Sequence[float], budget: int) -> Finding:
    """Look for a win in fewer than `to_beat` moves, with a sweep of each width in turn.

    A complete finding proves par: its line, or else that there is no win in fewer than `to_beat` moves.
    """
    return _sweep(Sweeper(position), to_beat, widths, budget)


def _shorten(position: Position, to_beat: int, effort: Effort, budget: int) -> Finding:
    sweeper = Sweeper(position)
    if effort is Effort.SHORTEST:
        return _sweep(sweeper, to_beat, WIDTHS, budget)
    found = _sweep(sweeper, to_beat, WIDTHS[:2], budget)
    if found.line or found.is_complete:
        return found
    # The first win can be several times par, so `short` sweeps a third time rather than settle for it.
    third = _sweep(sweeper, to_beat, WIDTHS[2:3], budget - found.positions)
    return third._replace(positions=found.positions + third.positions)


def _sweep(sweeper: Sweeper, to_beat: int, widths: Sequence[float], budget: int) -> Finding:
    """Sweep at each width in turn. Each line found lets the next sweep drop more positions."""
    best, spent = None, 0
    for width in widths:
        if spent >= budget or to_beat <= sweeper.lower_bound:
            break
        line, is_complete, positions = sweeper.sweep(width, to_beat, budget - spent)
        spent += positions
        if line:
            best, to_beat = line, len(line)
        if is_complete:
            return Finding(best, True, spent)
    return Finding(best, to_beat <= sweeper.lower_bound, spent)
