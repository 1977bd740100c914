from collections import Counter
from datetime import date, timedelta
from functools import cache
from itertools import pairwise

import pytest

from bastion import Idea, Puzzle, mini
from bastion.engine.aids import tap
from bastion.engine.puzzles import NUMBERED_IDEAS, Basic, advise, find_puzzle, ideas_of, warm_ups
from tests.engine.puzzles.claims import (
    STARTER,
    after,
    column_of,
    lands_on,
    on_shortest_wins,
    par,
    shortest_wins,
    wrong_moves,
)


@cache
def week():
    """From a Tuesday."""
    return [mini(date(2026, 12, 29) + timedelta(ahead)) for ahead in range(7)]


def test_a_week_grows_from_a_small_monday_and_varies():
    assert [each.par for each in week()] == [4, 5, 5, 6, 7, 7, 3]
    assert 52 - week()[-1].position.cards_home <= 20
    assert max(Counter(each.idea for each in week()).values()) <= 2
    assert {each.idea for each in week()} - set(NUMBERED_IDEAS)


def test_every_step_of_a_mini_has_a_reason_and_every_win_ends_in_a_long_run():
    for each in week():
        assert Puzzle.read(each.write()) == each
        assert par(each.position) == each.par
        for position, to_go in on_shortest_wins(each):
            assert advise(each, position).reason.goal
            assert to_go > 1 or position.cards_home <= 40


def obvious_taps(position):
    """The taps that send most cards home, or else that dig for the nearest card that could go."""

    def appeal(move):
        beneath = column_of(position, move.card)[-2::-1]
        depth = next((at for at, card in enumerate(beneath) if position.fits_home(card)), 52)
        return after(position, move).cards_home, -depth

    taps = [tap(position, card) for card, places in position.all_destinations().items() if places]
    return [move for move in taps if appeal(move) == max(map(appeal, taps))]


def test_the_obvious_tap_is_wrong_more_often_as_the_week_goes_on_and_no_mini_ends_in_a_clean_up():
    for each, least, most in zip(week(), (1, 2, 2, 3, 3, 3, 1), (2, 5, 5, 6, 7, 7, 2), strict=True):
        is_trap = cache(lambda at, each=each: not any(each.is_right(at, move) for move in obvious_taps(at)))
        wins = [[is_trap(at) for at, _, _ in line] for line in shortest_wins(each, each.position)]
        assert least <= min(map(sum, wins)) <= most and all(any(win[-3:]) for win in wins)
        for line in shortest_wins(each, each.position):
            follows = [lands_on(at, move) == before.card for (_, before, _), (at, move, _) in pairwise(line)]
            assert follows[-3:] != [True] * 3


def uses(idea, each, line):
    start = each.position
    builds = [
        (number, at, move, base) for number, (at, move, _) in enumerate(line) if (base := lands_on(at, move))
    ]
    moved = [move.card for _, move, _ in line]
    match idea:
        case Idea.UNCOVER_A_NEIGHBOUR:
            return any(
                base in column_of(start, base)[:-1] and base not in moved[:n] for n, _, _, base in builds
            )
        case Idea.START_A_RUN:
            return any(base in moved[:number] for number, _, _, base in builds)
        case Idea.SAVE_A_PLACE:
            return any(
                other.card == move.card and at.top(other.to) is None
                for _, at, move, _ in builds
                for other in wrong_moves(each, at)
            )
        case Idea.UNTANGLE_SUITS:  # a card moves though it covers no lower card of its own suit
            return any(
                not any(low.suit == card.suit and low < card for low in column_of(start, card)[:at])
                for card in moved
                if card in (column := column_of(start, card)) and (at := column.index(card))
            )


def test_every_shortest_win_uses_the_ideas_that_a_puzzle_is_said_to_need():
    found = set()
    for each in [*week(), *(STARTER[number] for number in range(1, 40) if STARTER[number].par < 8)]:
        for idea in ideas_of(each) - set(NUMBERED_IDEAS):
            assert all(uses(idea, each, line) for line in shortest_wins(each, each.position))
            found.add(idea)
    assert found == set(Idea) - set(NUMBERED_IDEAS)


@pytest.mark.parametrize("idea", Idea)
def test_a_numbered_puzzle_is_found_for_each_idea(idea):
    number, found = find_puzzle(idea)
    assert found == STARTER[number] and idea in ideas_of(found)
    assert idea not in NUMBERED_IDEAS or found.idea is idea
    assert find_puzzle(idea, skip={number})[0] > number


def test_finding_goes_on_past_the_shipped_puzzles():
    number, found = find_puzzle(Idea.REVERSE_A_RUN, skip=STARTER)
    assert number > len(STARTER) and found.idea is Idea.REVERSE_A_RUN


def test_the_warm_up_is_three_tiny_boards_and_eight_taps_however_it_is_won():
    def taps(position, move):
        choices = {(place.is_cell, position.top(place)) for place in position.destinations(move.card)}
        return 1 if len(choices) == 1 else 2

    counts = []
    for _, each in warm_ups():
        assert each.position.cards_home >= 40 and par(each.position) == each.par
        (count,) = {
            sum(taps(at, move) for at, move, _ in line) for line in shortest_wins(each, each.position)
        }
        counts.append(count)
    assert [basic for basic, _ in warm_ups()] == list(Basic) and sum(counts) == 8
    first = warm_ups()[0].puzzle
    assert wrong_moves(first, first.position) == []
