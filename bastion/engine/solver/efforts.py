"""The three efforts: each starts from the answer of the one before."""

from collections.abc import Mapping
from types import MappingProxyType

from bastion.engine.position import Position
from bastion.engine.solver.layouts import lay_out
from bastion.engine.solver.lines import with_moves_home
from bastion.engine.solver.piles import Pile
from bastion.engine.solver.search import best_first
from bastion.engine.solver.solution import Effort, Solution, Verdict

BUDGETS: Mapping[Effort, int] = MappingProxyType(
    {Effort.QUICK: 500_000, Effort.SHORT: 600_000, Effort.SHORTEST: 1_000_000}
)


def solve(position: Position, effort: str = Effort.QUICK, *, budget: int | None = None) -> Solution:
    """Search a position, looking at no more than about `budget` others."""
    if effort not in tuple(Effort):
        raise ValueError(f'The effort is "quick", "short" or "shortest", not {effort!r}.')
    if budget is None:
        budget = BUDGETS[Effort(effort)]
    line, is_complete, spent = best_first(lay_out(position, _disorder), 0, budget)
    if line is None:
        return Solution(Verdict.IMPOSSIBLE if is_complete else Verdict.UNKNOWN, (), False, spent)
    is_shortest = not line
    if effort != Effort.QUICK:
        found = best_first(lay_out(position, _disorder), 6, min(budget - spent, 60_000))
        spent += found.positions
        line = min(line, found.line or line, key=len)
    if effort == Effort.SHORTEST:
        found = best_first(lay_out(position, lambda pile: pile.is_blocker), 1, budget - spent)
        spent += found.positions
        line, is_shortest = found.line or line, found.is_complete
    return Solution(Verdict.WINNABLE, with_moves_home(position, line), is_shortest, spent)


def _disorder(pile: Pile) -> int:
    if not pile.under.top:
        return 4 if pile.in_cell else 6
    return 2 + 3 * pile.is_blocker + 3 * (abs(pile.top - pile.under.top) != 1)
