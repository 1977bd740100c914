"""Best-first search."""

from heapq import heappop, heappush
from typing import NamedTuple

from bastion.engine.moves import Move
from bastion.engine.solver.layouts import Layout, Step, steps_from, take
from bastion.engine.solver.lines import counted_moves
from bastion.engine.solver.piles import COST_MASK


class Outcome(NamedTuple):
    line: list[Move] | None
    is_complete: bool
    positions: int


def best_first(start: Layout, move_cost: int, budget: int) -> Outcome:
    seen = {start[0]: 0}
    frontier: list[tuple[int, int, int, Step]] = []
    layout, moves, age = start, 0, 0
    while layout[0]:
        if len(seen) > budget:
            return Outcome(None, False, len(seen))
        moves += 1
        for step in steps_from(layout):
            signature = step[0]
            if signature not in seen or (move_cost and moves < seen[signature]):
                seen[signature] = moves
                age -= 1
                heappush(frontier, (moves * move_cost + (signature & COST_MASK), age, moves, step))
        while True:
            if not frontier:
                return Outcome(None, True, len(seen))
            _, _, moves, step = heappop(frontier)
            if seen[step[0]] == moves:
                break
        layout = take(step)
    return Outcome(counted_moves(layout), True, len(seen))
