import pickle

import pytest

from bastion import Effort, Position, Solution, Variant, Verdict, deal, solve
from bastion.engine.aids import collect
from bastion.engine.moves import count_moves
from bastion.engine.solver import BUDGETS
from tests.engine.solver.samples import PARS, REFERENCE, endgame, par_by_brute_force, wander

WON = Position.parse("- - - - - - - - - - - -")


def assert_wins_and_collects_at_once(position, line):
    for move in line:
        waiting = collect(position)[1]
        assert move == waiting[0] if waiting else not move.goes_home
        position = position.play(move)
    assert position.is_won


@pytest.mark.slow
@pytest.mark.parametrize("game", Variant)
def test_quick_agrees_with_every_reference_verdict_and_its_lines_win(game):
    assert len(REFERENCE) == 2000
    for row in REFERENCE:
        position = deal(int(row["deal"]), game)
        solution = solve(position)
        assert solution.verdict == row[game], row
        assert position.play_all(solution.moves).is_won == (row[game] == "winnable"), row


@pytest.mark.parametrize("number", list(PARS)[::6])
def test_shortest_proves_the_reference_par(number):
    solution = solve(deal(number), "shortest")
    assert solution.is_shortest
    assert count_moves(solution.moves) == PARS[number]
    assert_wins_and_collects_at_once(deal(number), solution.moves)


def test_short_stays_near_par_and_claims_it_only_when_right():
    ratios = []
    for number in list(PARS)[-25:]:
        solution = solve(deal(number), "short")
        assert deal(number).play_all(solution.moves).is_won
        ratios.append(count_moves(solution.moves) / PARS[number])
        assert ratios[-1] == 1 or not solution.is_shortest
    assert 1 <= min(ratios) <= max(ratios) <= 1.5
    assert sum(ratios) / len(ratios) <= 1.15


@pytest.mark.parametrize("game", Variant)
def test_shortest_agrees_with_brute_force_in_endgames(game):
    pars = []
    for seed in range(30):
        position = endgame(seed, game, ranks=4 + seed % 2)
        if (par := par_by_brute_force(position, limit=600)) != "too big":
            solution = solve(position, "shortest")
            assert (count_moves(solution.moves) if solution.is_shortest else None) == par, position
            pars.append(par)
    assert len(pars) >= 10
    assert len(set(pars)) >= 3


def test_par_falls_by_one_with_each_move_of_a_shortest_line():
    position, par = deal(2), PARS[2]
    for move in solve(position, "shortest").moves:
        position, par = position.play(move), par - (not move.goes_home)
        solution = solve(position, "shortest")
        assert (count_moves(solution.moves), solution.is_shortest) == (par, True)


@pytest.mark.parametrize("game", Variant)
def test_mid_game_verdicts_are_borne_out(game):
    verdicts = set()
    for number in range(1, 41):
        position = wander(number, game, moves=number % 12)[-1]
        solution = solve(position)
        verdicts.add(solution.verdict)
        if solution.verdict is Verdict.WINNABLE:
            assert_wins_and_collects_at_once(position, solution.moves)
        else:
            assert par_by_brute_force(position, limit=300) in (None, "too big")
    assert verdicts == {Verdict.WINNABLE, Verdict.IMPOSSIBLE}


@pytest.mark.parametrize("effort", Effort)
class TestEveryEffort:
    def test_a_won_game_needs_no_moves(self, effort):
        assert solve(WON, effort) == Solution(Verdict.WINNABLE, (), True, 1)

    def test_a_game_that_collects_itself_has_par_zero(self, effort):
        solution = solve(Position.parse("KSQS - - - - - - - - - JS -"), effort)
        assert [str(move) for move in solution.moves] == ["JS>home", "QS>home", "KS>home"]
        assert solution.is_shortest

    @pytest.mark.parametrize("number", [46, 795])
    def test_stuck_and_shuttling_deals_are_impossible(self, effort, number):
        solution = solve(deal(number), effort)
        assert (solution.verdict, solution.moves, solution.is_shortest) == (Verdict.IMPOSSIBLE, (), False)

    def test_moves_name_the_real_places(self, effort):
        position = deal(3)
        mirrored = Position(position.columns[::-1], position.cells[::-1])
        assert_wins_and_collects_at_once(mirrored, solve(mirrored, effort).moves)

    def test_a_small_budget_gives_unknown(self, effort):
        assert solve(deal(1), effort, budget=20) == Solution(Verdict.UNKNOWN, (), False, 20)

    def test_a_budget_that_is_enough_for_quick_is_enough(self, effort):
        quick = solve(deal(1))
        assert solve(deal(1), effort, budget=quick.positions) == quick
        assert BUDGETS[effort] >= BUDGETS[Effort.QUICK]

    def test_answers_repeat_and_survive_a_process_pool(self, effort):
        solution = solve(deal(3), effort)
        assert pickle.loads(pickle.dumps(solution)) == solve(deal(3), str(effort))


def test_impossible_needs_the_whole_search():
    needed = solve(deal(1, "fortress")).positions
    assert solve(deal(1, "fortress"), budget=needed).verdict is Verdict.IMPOSSIBLE
    assert solve(deal(1, "fortress"), budget=needed - 1).verdict is Verdict.UNKNOWN


def test_an_unfinished_proof_gives_the_best_line_marked_unproven():
    solution = solve(deal(5), "shortest", budget=8_000)
    assert (solution.verdict, solution.is_shortest, solution.positions) == (Verdict.WINNABLE, False, 8_000)
    assert PARS[5] <= count_moves(solution.moves) < count_moves(solve(deal(5)).moves)
    assert deal(5).play_all(solution.moves).is_won


@pytest.mark.parametrize("effort", ["fastest", "", None, 1])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(ValueError, match='"quick", "short" or "shortest"'):
        solve(deal(1), effort)


@pytest.mark.parametrize("budget", [0, -1, 1.5, "9", True])
def test_a_bad_budget_is_refused(budget):
    with pytest.raises(ValueError, match="whole number of positions"):
        solve(deal(1), budget=budget)
