"""Sample puzzles, and plain ways to check what is claimed of them."""

from functools import cache

from bastion import Verdict, solve
from bastion.engine.aids import collect
from bastion.engine.moves import count_moves
from bastion.engine.puzzles import starter
from tests.engine.solver.samples import shape

STARTER = dict(starter())
SAMPLE = [STARTER[number] for number in range(1, 64) if STARTER[number].par < 8]


def after(position, move):
    return collect(position.play(move))[0]


def par(position):
    solution = solve(position, "shortest")
    return count_moves(solution.moves) if solution.verdict is Verdict.WINNABLE else None


def on_shortest_wins(each):
    """Each position that right moves can reach, with the moves to go."""
    layer = [each.position]
    for to_go in range(each.par, 0, -1):
        yield from ((position, to_go) for position in layer)
        reached = (after(at, move) for at in layer for move in at.legal_moves() if each.is_right(at, move))
        layer = list({shape(position): position for position in reached}.values())


def one_of_each(position):
    spare = {*position.empty_cells[1:], *position.empty_columns[1:]}
    return [move for move in position.legal_moves() if move.to not in spare]


def wrong_moves(each, position):
    return [move for move in one_of_each(position) if not each.is_right(position, move)]


@cache
def onward(each, position):
    return [(move, after(position, move)) for move in one_of_each(position) if each.is_right(position, move)]


def shortest_wins(each, position):
    """Each is a list of (position, move, position after it)."""
    if position.is_won:
        yield []
        return
    for move, reached in onward(each, position):
        for rest in shortest_wins(each, reached):
            yield [(position, move, reached), *rest]


def is_home(position, card):
    return card.rank <= position.foundations[card.suit]


def column_of(position, card):
    return next((column for column in position.columns if card in column), ())


def lands_on(position, move):
    return position.top(move.to) if move.to.is_column else None
