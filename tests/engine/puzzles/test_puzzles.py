import pickle
import random
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import islice

import pytest

from bastion import IllegalMove, Move, Position, deal, solve
from bastion.engine.aids import collect, tap
from bastion.engine.moves import count_moves
from bastion.engine.puzzles import (
    LAST_PUZZLE,
    Flaw,
    Idea,
    Mistake,
    Puzzle,
    mini,
    par_of,
    puzzle,
    puzzle_at,
)
from bastion.engine.puzzles.choosing import choose
from bastion.engine.puzzles.series import recipe_of
from bastion.engine.solver import layouts
from bastion.engine.solver.lines import counted_moves, with_moves_home
from tests.engine.puzzles.claims import (
    STARTER,
    after,
    on_shortest_wins,
    par,
)
from tests.engine.solver.samples import par_by_brute_force, shape


@pytest.mark.parametrize(
    ("number", "position"),
    [
        (1, "7S QDKD 6S JD8DTS TD9D 5S 2S3S4S QS 9S JS 8S KS"),
        (3, "TH9H8DJS8H7H6H KDQD KHQH 9CJD9D JC 6C QCKC KSQS TC5H4H 3HTD5C8C7C JH -"),
        (1000, "9C9D5S KDJD4CADTS9S8S7S6S QC KHJHQH KC TC 3C5C6C 4SKSQS 4DTH2D3D QDJCJS7C8D7D6D5D 8C TD"),
        (123456, "TS 6C5C 3H9SKSQSJS 8H7H THKH KCQCJC 9CQD8C7C - TC4C6H5H4H QH9H JH KD"),
        (LAST_PUZZLE, "JHTH KS 3SQHKC TCKH QSJS 4H5H7S QC JC4S 9H8H7H6H TS9S8S 6S 5S"),
    ],
)
def test_a_number_is_the_same_puzzle_in_every_release(number, position):
    made = puzzle(number)
    assert (str(made.position), made.par) == (position, par_of(number))


@pytest.mark.parametrize(
    ("day", "position", "moves"),
    [
        (date(2026, 12, 28), "7D KCQC TC JC5DKD9C8C 4C 3CTD9D 6C5C QDJD 8D 7C - 6D", 3),
        (date(2026, 12, 29), "9H5H4H3H2H KS 6C 9C8C KHQH JHTS7C5C7H6H JC AH8HQC TC QSJS TH KC", 4),
        (date(2027, 1, 4), "TD KC 6S5S4S 3S 9DQSJSTS9S KD KS 2SJC7SQDJD - - 8S QC", 3),
    ],
)
def test_a_day_is_the_same_mini_on_every_machine(day, position, moves):
    made = mini(day)
    assert (str(made.position), made.par) == (position, moves)


def test_a_puzzle_does_not_depend_on_the_order_in_which_the_solver_lists_moves(monkeypatch):
    for module in ("wins", "endgames", "choosing", "making"):
        monkeypatch.setattr(
            f"bastion.engine.puzzles.{module}.steps_from", lambda layout: layouts.steps_from(layout)[::-1]
        )
    assert [puzzle(number) for number in (2, 4)] == [STARTER[2], STARTER[4]]
    assert str(mini(date(2027, 1, 4)).position).startswith("TD KC 6S5S4S 3S")


@pytest.mark.parametrize("number", [0, -1, LAST_PUZZLE + 1, True, 2.0, "3"])
def test_other_numbers_are_refused(number):
    with pytest.raises(ValueError, match="from 1 to 2,147,483,647"):
        puzzle(number)


@pytest.mark.parametrize("number", [1, 8, 10])
def test_the_shipped_puzzles_are_what_a_search_makes(number):
    assert puzzle(number) == STARTER[number]


def test_a_puzzle_is_reached_by_legal_play_from_a_real_deal():
    choice = choose(recipe_of(3))
    line = counted_moves(choice.before) + counted_moves(choice.forks[0].layout)
    dealt = deal(choice.deal)
    assert dealt.play_all(with_moves_home(dealt, line)) == STARTER[3].position


def test_the_shipped_puzzles_win_in_their_par_and_vary():
    for number, each in STARTER.items():
        assert len(each.solution()) == each.par == par_of(number)
        assert collect(each.position)[1] == []
    assert min(Counter(each.idea for each in STARTER.values()).values()) > len(STARTER) / 7
    sizes = sorted(52 - each.position.cards_home for each in STARTER.values())
    ratings = sorted(each.rating for each in STARTER.values())
    assert sizes[10] < 25 and sizes[-10] >= 40
    assert 800 <= ratings[0] < ratings[10] < 1000 and 1800 < ratings[-10] < ratings[-1] <= 2200


def test_few_first_moves_are_right_and_greedy_taps_do_not_win():
    for each in STARTER.values():
        position = each.position
        right = {
            shape(after(position, move)) for move in position.legal_moves() if each.is_right(position, move)
        }
        assert 1 <= len(right) <= 2
        for _ in range(each.par):
            taps = [tap(position, card) for _, card in position.tops() if position.destinations(card)]
            best = max((after(position, move) for move in taps), key=lambda p: p.cards_home, default=position)
            if best.cards_home == position.cards_home:
                break
            position = best
        assert not position.is_won


@pytest.mark.parametrize("number", [1, 2, 3, 5, 9, 10, 12])
def test_every_move_on_every_shortest_win_is_judged_truly(number):
    each = STARTER[number]
    for position, to_go in on_shortest_wins(each):
        assert each.is_right(position, each.right_move(position))
        for move in position.legal_moves():
            left = par(after(position, move))
            assert each.is_right(position, move) == (left == to_go - 1)
            if left != to_go - 1:
                assert_is_true(each.why_wrong(position, move), each, position, move, left)


def assert_is_true(flaw, each, position, move, left):
    has_right_move = any(
        each.is_right(position, Move(move.card, to)) for to in position.destinations(move.card)
    )
    match flaw.code:
        case Mistake.LOSES:
            assert left is None
        case Mistake.NEEDLESS:
            assert wins_without(each, position, flaw.card) and flaw.card == move.card
        case Mistake.BURIES:
            assert flaw.card in position.columns[move.to]
            assert flaw.card.suit == move.card.suit and flaw.card.rank < move.card.rank
        case Mistake.USES_ROOM:
            assert position.top(move.to) is None and not wins_without(each, position, move.card)
        case Mistake.WRONG_PLACE:
            assert has_right_move
        case _:
            assert not has_right_move and not wins_without(each, position, move.card)


def wins_without(each, position, card):
    moves = (move for move in position.legal_moves() if move.card != card and each.is_right(position, move))
    return position.is_won or any(wins_without(each, after(position, move), card) for move in moves)


def test_plain_breadth_first_search_agrees_with_the_par_of_wins_in_3():
    assert [par_by_brute_force(STARTER[number].position, 5000) for number in (1, 8, 15, 22)] == [3] * 4


def test_the_first_puzzle_explains_its_wrong_moves():
    first = STARTER[1]
    queen, *_ = first.position.columns[1]
    position = after(after(first.position, "4S>6"), "3S>6")
    assert first.idea is Idea.REVERSE_A_RUN
    assert first.why_wrong(first.position, Move.parse("6S>1")) == Flaw(
        Mistake.NEEDLESS, Move.parse("6S>1").card
    )
    assert first.why_wrong(first.position, Move.parse("6S>6")) == Flaw(
        Mistake.BURIES, Move.parse("5S>1").card
    )
    assert first.right_move(position).card == queen + 1


def test_every_kind_of_mistake_occurs():
    found = {
        each.why_wrong(each.position, move).code
        for each in STARTER.values()
        for move in each.position.legal_moves()
        if not each.is_right(each.position, move)
    }
    assert found == set(Mistake)


def test_the_order_of_columns_and_cells_makes_no_difference():
    chance = random.Random(1)
    for each in islice(STARTER.values(), 30):
        columns = chance.sample(each.position.columns, 10)
        position = replace(each.position, columns=tuple(columns), cells=each.position.cells[::-1])
        for _ in range(each.par):
            right = [move for move in position.legal_moves() if each.is_right(position, move)]
            position = after(position, chance.choice(right))
        assert position.is_won


def test_what_is_not_a_wrong_move_on_a_shortest_win_is_not_explained():
    first = STARTER[1]
    assert not first.is_right(first.position, Move.parse("4S>1"))
    assert not first.is_right(first.position, Move.parse("3S>6"))
    with pytest.raises(IllegalMove):
        first.why_wrong(first.position, Move.parse("4S>1"))
    with pytest.raises(ValueError, match="is a right move"):
        first.why_wrong(first.position, Move.parse("4S>6"))
    with pytest.raises(ValueError, match="not on the way"):
        first.right_move(after(first.position, "6S>1"))


def test_a_puzzle_survives_storage_and_keeps_its_answers_out_of_logs():
    each = STARTER[7]
    assert Puzzle.read(each.write()) == pickle.loads(pickle.dumps(each)) == each
    assert each.answers[:8] not in repr(each)


def test_a_real_game_is_a_puzzle_from_nine_moves_before_its_end_until_three():
    position, found = deal(2), []
    line = solve(position, "shortest").moves
    for done, move in enumerate(line):
        if not move.goes_home and (to_go := count_moves(line[done:])) <= 11:
            made = puzzle_at(position)
            assert made is None or (made.par, made.position) == (to_go, position)
            assert made is None or made.is_right(position, move)
            found.append(made and made.par)
        position = position.play(move)
    assert found == [None, None, 9, 8, 7, 6, 5, 4, 3, None, None]


@pytest.mark.parametrize(
    "position",
    [
        deal(7),
        deal(2, "fortress"),
        Position.parse("- - - - - - - - - - - -"),
        Position.parse("9HJDQHJH TSTHKSQS JC9CJSKH TDKDTCQC 9S9DQDKC - - - - - - -"),  # too many ways to list
    ],
)
def test_other_positions_are_no_puzzle(position):
    assert puzzle_at(position) is None
