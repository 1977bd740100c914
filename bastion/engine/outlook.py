"""Whether any card can ever go home again.

This is asked after every tap, so it has a small search of its own: the solver's takes longer to set up than
this one usually takes to finish. Sets of cards are bits here: bit n is card n.
"""

from heapq import heappop, heappush

from bastion.engine.position import Position

# Dead ends are cramped, so nearly all have far fewer positions than this.
_BUDGET = 1_000
# What a card can lie on, besides another card.
_FLOOR, _CELL = 0, 64
# The search only stops early when it finds a way, so it tries first what digs and what keeps places free.
_TAKING_A_SPACE, _BUILDING, _DIGGING = 2, 1, -3


def has_no_way_forward(position: Position) -> bool:
    """Tell whether it is proven that no card can ever go home again. A won game gives False."""
    wanted = [suit * 16 + rank + 1 for suit, rank in enumerate(position.foundations)]
    if position.is_won or any(card in wanted for card in position.cells):
        return False
    spaces = position.cells.count(None) + position.columns.count(())
    footings = bytearray(64)
    tops = covers = 0
    for column in position.columns:
        under = _FLOOR
        for card in column:
            if card in wanted:
                above = column[column.index(card) + 1 :]
                if len(above) <= spaces:
                    return False
                for cover in above:
                    covers |= 1 << cover
            footings[card], under = under, card
        if column:
            tops |= 1 << under
    parked = 0
    for held in position.cells:
        if held:
            footings[held] = _CELL
            parked |= 1 << held
    return _all_stay_buried(
        wanted, covers, int.from_bytes(footings, "little"), tops, parked, len(position.cells)
    )


def _all_stay_buried(
    wanted: list[int], covers: int, footings: int, tops: int, parked: int, cells: int
) -> bool:
    """Try every position in reach, until one uncovers a wanted card.

    `footings` names a position, with a byte for what each card lies on. `covers` are the cards above wanted
    ones, `tops` the columns' top cards and `parked` the cards in cells.
    """
    seen = {footings}
    waiting = [(0, footings, tops, parked, covers)]
    while waiting:
        if len(seen) > _BUDGET:
            return False
        cost, footings, tops, parked, covers = heappop(waiting)
        spaces = [_CELL] if parked.bit_count() < cells else []
        if tops.bit_count() < 10:
            spaces.append(_FLOOR)
        movers = (tops | parked) if spaces else (tops | parked) & (tops << 1 | tops >> 1)
        while movers:
            card = movers.bit_length() - 1
            bit = 1 << card
            movers ^= bit
            under = footings >> 8 * card & 255
            if under in wanted:
                return False
            if under == _CELL:
                tops_left, parked_left, lifted = tops, parked ^ bit, cost - _TAKING_A_SPACE
            elif under == _FLOOR:
                tops_left, parked_left, lifted = tops ^ bit, parked, cost - _TAKING_A_SPACE
            else:
                tops_left, parked_left, lifted = tops ^ bit | 1 << under, parked, cost
            if bit & covers:
                lifted += _DIGGING
            targets = spaces
            if tops & bit << 1:
                targets = [*targets, card + 1]
            if tops & bit >> 1:
                targets = [*targets, card - 1]
            for target in targets:
                after = footings + ((target - under) << 8 * card)
                if after in seen:
                    continue
                seen.add(after)
                if target == _CELL:
                    entry = lifted + _TAKING_A_SPACE, after, tops_left, parked_left | bit
                elif target == _FLOOR:
                    entry = lifted + _TAKING_A_SPACE, after, tops_left | bit, parked_left
                else:
                    entry = lifted + _BUILDING, after, tops_left ^ 1 << target | bit, parked_left
                heappush(waiting, (*entry, covers & ~bit))
    return True
