from itertools import chain, pairwise

import pytest
from hypothesis import given, settings

from bastion import Card, Position, Suit
from bastion.engine.cards import DECK
from renderer import Marks
from renderer.layout import CARD_HEIGHT, COLUMN_X, HEIGHT, LEAST_STEP, Layout, fold
from tests.renderer.boards import LONGEST_FORTRESS, card, marked_positions, move


def test_the_gap_is_wider_after_column_5_only():
    gaps = [right - left for left, right in pairwise(COLUMN_X)]
    assert gaps.pop(4) > max(gaps) == min(gaps)


@pytest.mark.parametrize("under", range(6))
@pytest.mark.parametrize("run", range(1, 14))
def test_every_column_that_play_can_build_fits_and_stays_readable(under, run):
    dealt = tuple(c for c in DECK if c.suit is Suit.CLUBS)[::2][:under]
    hearts = tuple(Card.of(rank, Suit.HEARTS) for rank in range(1, run + 1))
    for built in (hearts, hearts[::-1]):
        ys = Layout(Position((dealt + built, *[()] * 9), ())).ys[0]
        assert ys.step >= LEAST_STEP and ys[-1] + CARD_HEIGHT < HEIGHT


def test_a_run_folds_only_when_the_column_is_too_long():
    column = LONGEST_FORTRESS.columns[0]
    assert [len(row) for row in fold(column[:8], ())] == [1] * 8
    assert [len(row) for row in fold(column, ())] == [1] * 6 + [11, 1]


@pytest.mark.parametrize("marks", [Marks(card("7H")), Marks(held=card("7H")), Marks(hint=move("7H>9"))])
def test_a_marked_card_is_never_folded_away(marks):
    assert [len(row) for row in Layout(LONGEST_FORTRESS, marks).rows[0][5:]] == [1, 5, 1, 5, 1]


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(marked_positions())
def test_only_cards_that_can_be_inferred_are_folded(board):
    position, marks = board
    for column, rows in zip(position.columns, Layout(position, marks).rows, strict=True):
        assert tuple(chain(*rows)) == column
        for at, row in enumerate(rows):
            if len(row) > 1:
                run = (*rows[at - 1], *row, *rows[at + 1])
                assert all(one.is_neighbour(other) for one, other in pairwise(run))


def test_two_runs_in_one_column_fold_apart():
    column = tuple(map(card, ["2H", "3H", "4H", "5H", "6H", "KS", "QS", "JS", "TS"]))
    assert [len(row) for row in fold(column, ())] == [1, 3, 1, 1, 2, 1]
