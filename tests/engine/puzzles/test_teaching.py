"""Each claim is checked by playing moves on plain positions, and each cost by the solver's own search."""

import random

import pytest

from bastion import IllegalMove, Move, Place, Position, Variant, deal, solve
from bastion.engine.aids import collect
from bastion.engine.moves import read_line
from bastion.engine.puzzles import (
    Cost,
    Harm,
    Proof,
    Purpose,
    advise,
    costs,
    explain,
    judge_miss,
    walk_through,
    why_move,
    why_right,
)
from tests.engine.puzzles.claims import (
    SAMPLE,
    STARTER,
    after,
    column_of,
    is_home,
    lands_on,
    on_shortest_wins,
    onward,
    par,
    shortest_wins,
    wrong_moves,
)
from tests.engine.solver.samples import shape


def bears_out(goal, line):
    (start, first, _), later = line[0], line[1:]
    beneath = column_of(start, first.card)[:-1]
    moved = [move.card for _, move, _ in later]
    helped = [(position, move) for position, move, _ in later if move.card == goal.helped]
    match goal.purpose:
        case Purpose.FREE:
            return goal.card in beneath and goal.card not in moved
        case Purpose.RELEASE:
            return beneath[-1:] == (goal.card,) and goal.card in moved
        case Purpose.UNCOVER:
            return goal.card in beneath and any(lands_on(*turn) == goal.card for turn in helped)
        case Purpose.CARRY:
            return any(lands_on(at, move) == first.card and move.to == first.to for at, move in helped)
        case Purpose.FREE_CELL:
            return first.card in start.cells and any(
                at.empty_cells == [move.to] and not is_home(at, first.card) for at, move in helped
            )
        case Purpose.EMPTY_COLUMN:
            origin = start.place_of(first.card)
            return origin.is_column and any(
                at.empty_columns == [move.to]
                and not is_home(at, first.card)
                and any(not earlier.columns[origin] for earlier, _, _ in later)
                for at, move in helped
            )


def shows(drawback, line):
    start, other, card = line[0][0], drawback.move, drawback.card
    its_turns = [(position, move) for position, move, _ in line[1:] if move.card == card]
    match drawback.harm:
        case Harm.BURIES:
            return card in start.columns[other.to] and card.suit == other.card.suit and card < other.card
        case Harm.COVERS:
            leaves_first = any(
                is_home(reached, card) and not is_home(at, other.card) for at, _, reached in line
            )
            return card == lands_on(start, other) and bool(its_turns or leaves_first)
        case Harm.TAKES_NEIGHBOUR:
            return any(lands_on(*turn) == start.top(other.to) for turn in its_turns)
        case Harm.TAKES_CELL:
            return other.to.is_cell and any(at.empty_cells == [move.to] for at, move in its_turns)
        case Harm.TAKES_COLUMN:
            return other.to in start.empty_columns and any(at.empty_columns == [m.to] for at, m in its_turns)
        case Harm.CANNOT_CARRY:
            return other.to.is_cell and any(lands_on(*turn) == other.card for turn in its_turns)


def assert_tells_what_went_home(reason):
    assert reason.after == after(reason.position, reason.move)
    gone = {
        card for card in reason.home if is_home(reason.after, card) and not is_home(reason.position, card)
    }
    assert len(gone) == len(reason.home) == reason.after.cards_home - reason.position.cards_home


def test_a_cost_is_what_the_solver_finds_at_every_step():
    chance, proofs = random.Random(1), set()
    for each in SAMPLE[:25]:
        for position, to_go in list(on_shortest_wins(each))[::2]:
            for move in chance.sample(wrong := wrong_moves(each, position), min(2, len(wrong))):
                cost, left = judge_miss(each, position, move).cost, par(after(position, move))
                whole = left and each.par - to_go + 1 + left
                assert cost == Cost(Proof.EXACT if left else Proof.LOST, whole)
                proofs.add(cost.proof)
    assert Proof.EXACT in proofs


def test_a_move_that_loses_is_said_to():
    misses = (judge_miss(p, p.position, move) for p in SAMPLE for move in wrong_moves(p, p.position))
    lost = [miss for miss in misses if miss.cost.proof is Proof.LOST]
    assert lost and all(par(after(miss.position, miss.move)) is None for miss in lost)


@pytest.mark.parametrize(("for_any_win", "proof"), [(2000, Proof.WINS), (1, Proof.AT_LEAST)])
def test_a_search_that_runs_out_claims_only_what_it_knows(monkeypatch, for_any_win, proof):
    monkeypatch.setattr(costs, "_FOR_ANY_WIN", for_any_win)
    monkeypatch.setattr(costs, "_FOR_THE_SHORTEST", 0)
    proofs = set()
    for each in SAMPLE[:6]:
        for move in wrong_moves(each, each.position):
            reached = after(each.position, move)
            cost, left = costs.cost_from(reached, played=1, at_least=each.par), par(reached)
            proofs.add(cost.proof)
            if left is None:
                assert cost.proof in (Proof.LOST, Proof.AT_LEAST)
            else:
                assert each.par < cost.moves <= left + 1
                assert cost.proof is not Proof.EXACT or cost.moves == left + 1
    assert proof in proofs


def test_the_aim_is_the_card_that_a_shortest_win_frees_soonest():
    prepared = 0
    for each in SAMPLE:
        for position, _ in on_shortest_wins(each):
            advice, soonest = advise(each, position), []
            aim = advice.aim
            for line in shortest_wins(each, position):
                at = next(
                    at for at, (before, _, then) in enumerate(line) if then.cards_home > before.cards_home
                )
                before, move, _ = line[at]
                soonest.append((at, column_of(before, move.card)[-2], line[0][1]))
            assert (min(soonest)[0], aim.card, advice.move) in soonest
            assert position.fits_home(aim.card)
            digs = advice.move.card == column_of(position, aim.card)[-1]
            assert aim.first == (None if digs else advice.reason.goal)
            prepared += aim.first is not None
    assert prepared > 10


def test_every_right_move_has_a_true_reason_and_every_wrong_place_a_true_drawback():
    kinds = set()
    for each in SAMPLE:
        for position, _ in on_shortest_wins(each):
            for move, reached in onward(each, position):
                reason = why_right(each, position, move)
                assert_tells_what_went_home(reason)
                lines = ([(position, move, reached), *rest] for rest in shortest_wins(each, reached))
                assert any(
                    bears_out(reason.goal, line)
                    and all(shows(drawback, line) for drawback in reason.drawbacks)
                    for line in lines
                )
                elsewhere = {other for other in wrong_moves(each, position) if other.card == move.card}
                assert {drawback.move for drawback in reason.drawbacks} == elsewhere
                kinds |= {reason.goal.purpose, *(drawback.harm for drawback in reason.drawbacks)}
    assert kinds >= {*Purpose, *Harm} - {Purpose.RELEASE, Harm.COVERS, Harm.TAKES_NEIGHBOUR}


def test_reasons_are_true_of_whole_games_however_long_the_line():
    kinds, reasons = set(), []
    for game in Variant:
        for number in range(1, 13):
            start = deal(number, game)
            moves = solve(start, "quick").moves
            explained = explain(start, moves)
            assert [reason.move for reason in explained] == [move for move in moves if not move.goes_home]
            line = [(reason.position, reason.move, reason.after) for reason in explained]
            for at, reason in enumerate(explained):
                assert_tells_what_went_home(reason)
                assert reason.goal is None or bears_out(reason.goal, line[at:])
                assert all(shows(drawback, line[at:]) for drawback in reason.drawbacks)
                kinds |= {reason.goal and reason.goal.purpose, *(each.harm for each in reason.drawbacks)}
            reasons += explained
    assert kinds >= {*Purpose, *Harm} - {Harm.TAKES_NEIGHBOUR}
    assert sum(reason.goal is not None for reason in reasons) > 0.9 * len(reasons)


def test_a_neighbour_is_left_open_for_a_card_that_goes_on_it_later():
    line = read_line("9H>a JH>2 8H>b JH>5")
    (drawback,) = why_move(Position.parse("7H8H9H TH JH KHQH - - - - - - - -"), line).drawbacks
    assert drawback == (Move.parse("9H>2"), Harm.TAKES_NEIGHBOUR, line[1].card)


def test_a_line_from_a_game_without_auto_collect_is_explained_too():
    position = Position.parse("QHKH KS - - - - - - - - - -")
    king, home = Move.parse("KH>a"), [Move.parse(f"{card}>home") for card in ("QH", "KH", "KS")]
    assert why_move(position, [king, *home]).home == (home[0].card, king.card)
    assert why_move(position, [home[2], king, *home[:2]]) is None
    assert why_move(position, []) is None


def test_a_walk_through_follows_the_player_and_then_finishes_the_puzzle():
    each = STARTER[5]
    played = list(shortest_wins(each, each.position))[-1]
    for so_far in (0, 2, each.par):
        moves = [move for _, move, _ in played[:so_far]]
        reasons = walk_through(each, moves)
        assert [reason.move for reason in reasons[:so_far]] == moves
        assert len(reasons) == each.par and reasons[-1].after.is_won


def test_any_empty_cell_or_column_gets_the_same_answer():
    for each in SAMPLE:
        position, seen = each.position, {}
        for move in position.legal_moves():
            if not each.is_right(position, move):
                miss = judge_miss(each, position, move)
                answer = miss.cost, miss.spoiled, miss.nudge
                assert seen.setdefault((move.card, shape(position.play(move))), answer) == answer


def test_what_is_not_a_step_of_the_puzzle_is_refused():
    first = STARTER[1]
    start, right, wrong = first.position, Move.parse("4S>6"), Move.parse("6S>1")
    with pytest.raises(ValueError, match="is a right move"):
        judge_miss(first, start, right)
    with pytest.raises(IllegalMove):
        judge_miss(first, start, Move(right.card, Place.HOME))
    with pytest.raises(ValueError, match="not a right move"):
        why_right(first, start, wrong)
    with pytest.raises(ValueError, match="not a right move"):
        walk_through(first, [wrong])
    with pytest.raises(ValueError, match="not on the way"):
        advise(first, collect(start.play(wrong))[0])
    with pytest.raises(ValueError, match="is solved"):
        advise(first, walk_through(first)[-1].after)
