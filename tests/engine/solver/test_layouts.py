import pytest

from bastion import Variant
from bastion.engine.aids import collect
from bastion.engine.solver.clutter import clutter
from bastion.engine.solver.layouts import lay_out, steps_from, take
from bastion.engine.solver.lines import counted_moves
from tests.engine.solver.samples import endgame, shape, wander


def starts(game):
    cramped = [wander(number, game, moves=30)[-1] for number in range(1, 30)]
    return [collect(p)[0] for p in cramped + [endgame(seed, game, ranks=5) for seed in range(30)]]


def after(position, moves):
    for move in moves:
        position = collect(position.play(move))[0]
    return position


@pytest.mark.parametrize("game", Variant)
def test_steps_reach_what_the_legal_moves_reach(game):
    for position in starts(game):
        steps = steps_from(lay_out(position, clutter))
        reached = {shape(after(position, counted_moves(take(step)))) for step in steps}
        assert reached == {shape(after(position, [move])) for move in position.legal_moves()}


@pytest.mark.parametrize("game", Variant)
def test_signatures_are_equal_exactly_when_positions_are(game):
    for position in starts(game)[::6]:
        layouts = [lay_out(position, clutter)]
        for layout in layouts:
            if len(layouts) < 300:
                layouts += map(take, steps_from(layout))
        pairs = {(layout[0], shape(after(position, counted_moves(layout)))) for layout in layouts}
        assert len(pairs) == len({signature for signature, _ in pairs}) == len({held for _, held in pairs})
