"""Whether any card can ever go home again."""

from bastion.engine.position import Position

_BUDGET = 300


def has_no_way_forward(position: Position) -> bool:
    """True only when it is proven that no card can ever go home again."""
    seen, waiting = {position}, [position]
    while waiting and len(seen) < _BUDGET:
        here = waiting.pop()
        for move in here.legal_moves():
            if move.goes_home:
                return False
            if (there := here.with_card_moved(*move)) not in seen:
                seen.add(there)
                waiting.append(there)
    return not waiting and not position.is_won
