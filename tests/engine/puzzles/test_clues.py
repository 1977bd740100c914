"""A first clue is true of every right move, leaves a puzzle, and says truly what a move spoils."""

from functools import cache
from statistics import median

from bastion.engine.puzzles import Damage, Trait, judge_miss, tallest_column, walk_through
from tests.engine.puzzles.claims import (
    SAMPLE,
    column_of,
    lands_on,
    shortest_wins,
    wrong_moves,
)


@cache
def misses():
    return [
        (each, judge_miss(each, step.position, move))
        for each in SAMPLE[:25]
        for step in walk_through(each)
        for move in wrong_moves(each, step.position)[::2]
    ]


def movable(position):
    return {card for card, places in position.all_destinations().items() if places}


def has_trait(nudge, position, move):
    card, beneath = move.card, column_of(position, move.card)[:-1]
    blocks = any(each.suit == card.suit and each.rank < card.rank for each in beneath)
    digs = bool(set(beneath) & set(position.wanted_home()))
    return {
        Trait.BUILDS: lands_on(position, move) is not None,
        Trait.BLOCKER: blocks,
        Trait.NO_BLOCKER: not blocks,
        Trait.DIGS: digs,
        Trait.PREPARES: not digs,
        Trait.SUITS: card.suit in nudge.suits,
    }[nudge.trait]


def test_a_nudge_is_true_of_every_right_move_and_dims_exactly_the_cards_that_it_rules_out():
    nudged = [(each, miss.position, miss.nudge) for each, miss in misses() if miss.nudge]
    for each, position, nudge in nudged:
        assert all(has_trait(nudge, position, move) for move in each.right_moves(position))
        left = {move.card for move in position.legal_moves() if has_trait(nudge, position, move)}
        assert nudge.ruled_out(position) == {card for _, card in position.tops()} - left
    assert len(nudged) > 0.95 * len(misses()) and len({nudge.trait for *_, nudge in nudged}) >= 5


def test_a_nudge_leaves_about_half_of_the_cards_and_never_singles_one_out():
    shares = []
    for _, miss in misses():
        if miss.nudge and len(cards := movable(miss.position)) > 2:
            left = cards - miss.nudge.ruled_out(miss.position)
            assert len(left) >= 2
            shares.append(len(left) / len(cards))
    assert 0.4 <= median(shares) <= 0.6


def bears_out(miss, win):
    (damage, card), position, (moved, to) = miss.spoiled, miss.position, miss.move
    others = [(at, move) for at, move, _ in win if move.card != moved]
    match damage:
        case Damage.BURIES:
            return card in position.columns[to] and card.suit == moved.suit and card.rank < moved.rank
        case Damage.COVERS:
            return card == position.top(to) and any(card in (m.card, lands_on(at, m)) for at, m in others)
        case Damage.TAKES_PLACE:
            return not position.top(to) and any(
                not at.top(m.to) and m.to.is_cell == to.is_cell for at, m in others
            )
        case Damage.CANNOT_CARRY:
            return to.is_cell and any(lands_on(at, move) == moved for at, move in others)
        case Damage.NEEDLESS:
            return len(others) == len(win)
        case Damage.NO_CHANGE:
            return column_of(position, moved) == (moved,) and to in position.empty_columns


def test_what_a_move_is_said_to_spoil_is_so_in_a_shortest_win():
    spoiling = [(each, miss) for each, miss in misses() if miss.spoiled]
    for each, miss in spoiling:
        assert any(bears_out(miss, win) for win in shortest_wins(each, miss.position))
        is_right_card = miss.move.card in {move.card for move in each.right_moves(miss.position)}
        assert not (is_right_card and miss.spoiled.damage is Damage.NEEDLESS)
    assert len(spoiling) > 0.98 * len(misses())
    assert {miss.spoiled.damage for _, miss in spoiling} == set(Damage)


def test_the_tallest_column_is_the_tallest_of_any_shortest_win():
    for each in SAMPLE[:15]:
        boards = [at.play(move) for win in shortest_wins(each, each.position) for at, move, _ in win]
        assert tallest_column(each) == max(
            len(pile) for at in (each.position, *boards) for pile in at.columns
        )
