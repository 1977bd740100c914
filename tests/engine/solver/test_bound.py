from functools import cache

import pytest

from bastion import Card, Position, Variant, deal, solve
from bastion.engine.aids import collect
from bastion.engine.solver.sweeps import Sweeper
from tests.engine.solver.samples import PARS, endgame, wander


def lower_bound(position):
    return Sweeper(position).lower_bound


def par_with_endless_cells(position):
    """Par of an easier game, by trying every order of sending the cards home."""
    covers = {card: set(column[at + 1 :]) for column in position.columns for at, card in enumerate(column)}

    @cache
    def moves_from(foundations):
        home = {card for card in covers if card.rank <= foundations[card.suit]}
        gone = home.union(*(covers[card] for card in home))
        return min(
            (
                len(covers.get(Card.of(rank + 1, suit), set()) - gone)
                + moves_from((*foundations[:suit], rank + 1, *foundations[suit + 1 :]))
                for suit, rank in enumerate(foundations)
                if rank < 13
            ),
            default=0,
        )

    return moves_from(position.foundations)


@pytest.mark.parametrize(
    ("columns", "bound"),
    [
        ("QSKS", 1),  # a blocker
        ("QSKH QHKS", 1),  # a ring of two
        ("QSKH QHKD QDKC QCKS", 1),  # a ring of four
        ("QSKH QHKS QDKC QCKD", 2),  # two rings
        ("JSQHKS JHQS KH", 2),  # a blocker, and a ring beneath it
    ],
)
def test_blockers_and_rings_are_counted(columns, bound):
    assert lower_bound(Position.parse(columns + " -" * (10 - len(columns.split())))) == bound


@pytest.mark.parametrize("game", Variant)
def test_the_bound_is_par_with_endless_cells(game):
    positions = [endgame(seed, game, ranks=7) for seed in range(12)] + [wander(2, game, moves=8)[-1]]
    assert [lower_bound(p) for p in positions] == [par_with_endless_cells(p) for p in positions]


def test_the_bound_never_passes_a_reference_par():
    assert all(0 < lower_bound(deal(number)) <= par for number, par in PARS.items())


@pytest.mark.parametrize("number", list(PARS)[1:30:3])
def test_the_bound_never_passes_what_is_left_of_a_line(number):
    counted = [move for move in solve(deal(number), "short").moves if not move.goes_home]
    position = collect(deal(number))[0]
    for played, move in enumerate(counted):
        assert lower_bound(position) <= len(counted) - played
        position = collect(position.play(move))[0]
