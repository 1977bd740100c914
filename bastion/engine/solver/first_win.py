"""Any win, soon: a best-first search that always goes on from the least cluttered position it has."""

from heapq import heappop, heappush

from bastion.engine.position import Position
from bastion.engine.solver.clutter import clutter
from bastion.engine.solver.layouts import SearchStep, lay_out, steps_from, take
from bastion.engine.solver.lines import Finding, counted_moves
from bastion.engine.solver.piles import TALLY_MASK


def first_win(position: Position, budget: int) -> Finding:
    """Order is the only guess here: with no line, a complete finding means that the game is lost."""
    layout = lay_out(position, clutter)
    seen = {layout[0]}
    waiting: list[tuple[int, int, SearchStep]] = []
    while layout[0]:
        for step in steps_from(layout):
            signature = step[0]
            if signature not in seen:
                if len(seen) >= budget:
                    return Finding(None, False, len(seen))
                seen.add(signature)
                heappush(waiting, (signature & TALLY_MASK, -len(seen), step))  # of equals, the newest
        if not waiting:
            return Finding(None, True, len(seen))
        layout = take(heappop(waiting)[2])
    return Finding(counted_moves(layout), True, len(seen))
