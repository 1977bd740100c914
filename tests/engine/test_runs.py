from collections import deque

import pytest
from hypothesis import given, settings

from bastion import IllegalMove, Move, Position
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import COLUMNS, write_line
from bastion.engine.notation.playing import play_text
from bastion.engine.runs import move_run, run_moves, top_run
from tests.engine.games import open_positions


def brute_force(position, cards):
    """The fewest single moves of these cards alone to each arrangement that has them all in one column."""
    spare = position.empty_columns[3:]  # more empty columns than this change nothing
    seen, queue, found = {position}, deque([(position, 0)]), {}
    while queue:
        now, distance = queue.popleft()
        for to in COLUMNS:
            for in_order, order in ((True, cards), (False, cards[::-1])):
                if now.columns[to] == position.columns[to] + order:
                    found.setdefault((to, in_order), distance)
        for move in now.legal_moves():
            if move.card in cards and not move.goes_home and move.to not in spare:
                after = now.play(move)
                if after not in seen:
                    seen.add(after)
                    queue.append((after, distance + 1))
    return found


@settings(max_examples=100)
@given(open_positions())
def test_a_run_move_is_offered_exactly_when_its_single_moves_exist(position):
    offered = {(run.cards, run.to, run.in_order): run.singles for run in run_moves(position)}
    expected = {}
    for column in position.columns:
        for length in range(2, min(len(top_run(column)), 4) + 1):
            cards = column[-length:]
            for (to, in_order), fewest in brute_force(position, cards).items():
                changes_nothing = in_order and cards == column and not position.columns[to]
                if to not in position.empty_columns[1:] and not changes_nothing:
                    expected[cards, to, in_order] = fewest
    assert {key: len(singles) for key, singles in offered.items() if len(key[0]) <= 4} == expected
    for (cards, to, in_order), singles in offered.items():
        after = position.play_all(singles)
        assert after.columns[to] == position.columns[to] + (cards if in_order else cards[::-1])
        assert after.cells == position.cells
        assert move_run(position, cards[0], to, in_order=in_order).singles == singles


@given(open_positions())
def test_every_run_move_can_be_played_with_auto_collect(position):
    for aids in (Aids(False, False), Aids()):
        game = History.begin(position, aids)
        for run in run_moves(game.position):
            after = game.play(run.singles, Aids())
            assert after.moves <= len(run.singles)
            assert after.undo().position == game.position


def play(position, text):
    return play_text(History.begin(Position.parse(position), Aids(False, False)), text, Aids(False, False))


def test_a_run_reverses_into_an_empty_column_unless_asked_to_keep_its_order():
    position = "9HKHQHJHTH - KS QS - - - - - - - -"
    assert write_line(play(position, "qh>2").line) == "TH>2 JH>2 QH>2"
    assert write_line(play(position, "qh>2 in order").line) == "TH>a JH>b QH>2 JH>2 TH>2"
    assert write_line(play(position, "kh>2 in order").line) == "TH>5 JH>5 QH>5 KH>2 QH>2 JH>2 TH>2"
    assert play(position, "kh>2 in order").turns == 1


def test_a_run_that_lacks_room_is_refused_with_the_reason():
    with pytest.raises(IllegalMove, match="no room to move that run in order"):
        play("9HQHJHTH KH KS QS JS TS 9S 8S 7S 6S KC -", "qh on kh")


def test_a_card_that_goes_home_part_way_is_not_moved_first():
    game = History.begin(Position.parse("THJHQHKH - - - - - - - - - - -"), Aids())
    after = play_text(game, "th>2", Aids())
    assert after.position.is_won
    assert after.moves == 3
    assert after.last_move[0] == Move.parse("KH>2")
