"""Positions as the search holds them, and the steps between them.

A step is one counted move and then every card that can go home. These are plain tuples because
the search makes millions of them.
"""

from typing import TypeAlias

from bastion.engine.position import Position
from bastion.engine.solver.piles import EMPTY_CELL, EMPTY_COLUMN, Judge, Pile

# The signature (0 once won), the piles by place, the set of cards that the foundations want next,
# and the step that led here.
Layout: TypeAlias = tuple[int, list[Pile], int, "SearchStep | None"]
# The signature that it leads to, the layout that it leaves, and the places that the card leaves and reaches.
# Most steps are never followed, so their layouts are not built until `take` is called.
SearchStep: TypeAlias = tuple[int, Layout, int, int]


def lay_out(position: Position, judge: Judge) -> Layout:
    empty_column, empty_cell = Pile.empty(EMPTY_COLUMN, judge), Pile.empty(EMPTY_CELL, judge)
    piles = []
    for column in position.columns:
        pile = empty_column
        for card in column:
            pile = pile.with_card(int(card))
        piles.append(pile)
    piles += [empty_cell.with_card(int(card)) if card else empty_cell for card in position.cells]
    wanted = sum(1 << (suit * 16 + rank + 1) for suit, rank in enumerate(position.foundations))
    return _collect(piles, wanted, None)


def steps_from(layout: Layout) -> list[SearchStep]:
    """Return every step, using only the first empty cell and the first empty column: the others are alike."""
    signature, piles, wanted, _ = layout
    faces = [pile.face for pile in piles]
    showing = set(faces)
    column = (faces.index(EMPTY_COLUMN),) if EMPTY_COLUMN in showing else ()
    spaces = (faces.index(EMPTY_CELL), *column) if EMPTY_CELL in showing else column
    steps = []
    for origin, pile in enumerate(piles):
        card = pile.top
        if not card:
            continue
        targets: tuple[int, ...] = column if pile.in_cell else spaces
        if card - 1 in showing:
            targets += (faces.index(card - 1),)
        if card + 1 in showing:
            targets += (faces.index(card + 1),)
        if not targets:
            continue
        under = pile.under
        # Nothing could go home before the move, so only the card that it uncovers can start a collection.
        if under.bit & wanted:
            for target in targets:
                steps.append((take((0, layout, origin, target))[0], layout, origin, target))
            continue
        lifted = signature - pile.signature + under.signature
        for target in targets:
            base = piles[target]
            landed = base.grown.get(card) or base.with_card(card)
            steps.append((lifted + landed.signature - base.signature, layout, origin, target))
    return steps


def take(step: SearchStep) -> Layout:
    signature, (_, piles, wanted, _), origin, target = step
    piles = piles.copy()
    piles[target] = piles[target].with_card(piles[origin].top)
    uncovered = piles[origin] = piles[origin].under
    if uncovered.bit & wanted:
        return _collect(piles, wanted, step)
    return signature, piles, wanted, step


def _collect(piles: list[Pile], wanted: int, step: SearchStep | None) -> Layout:
    before = 0
    while wanted != before:
        before = wanted
        for place, pile in enumerate(piles):
            while pile.bit & wanted:
                wanted += pile.bit  # carries into the next rank
                pile = piles[place] = pile.under
    return sum([pile.signature for pile in piles]), piles, wanted, step
