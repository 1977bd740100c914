import pytest

from bastion.engine.aids import Aids
from bastion.engine.moves import count_moves
from bastion.engine.replay import Replay
from bastion.features.reviews import searches
from bastion.features.reviews.findings import mistakes_in
from tests.features.reviews.games import careless_game, par_of


def reviewed(history):
    progress, slices = searches.begin(history, (), False), 0
    while progress.unsearched:
        progress, slices = searches.go_on(progress), slices + 1
    return searches.findings(progress), slices


def test_a_review_finds_the_same_however_finely_it_is_sliced(monkeypatch):
    history = careless_game(3, seed=1)
    monkeypatch.setattr(searches, "_POSITIONS_A_SLICE", 1)
    findings, slices = reviewed(history)
    monkeypatch.setattr(searches, "_POSITIONS_A_SLICE", 10**9)
    assert reviewed(history) == (findings, 1)
    assert slices > 1 and findings.better


@pytest.mark.parametrize("budget", [500_000, 2_000])
@pytest.mark.parametrize("aids", [Aids(), Aids(auto_collect=False)], ids=["collecting", "by hand"])
def test_what_is_called_proven_is_par_and_every_better_move_wins_as_said(monkeypatch, aids, budget):
    monkeypatch.setattr(searches, "_BUDGET", budget)
    history = careless_game(3, seed=2, aids=aids, turns=24)
    steps, (findings, _) = history.steps(), reviewed(history)
    for step, needed, is_proven in zip(steps, findings.needed, findings.proven, strict=False):
        assert needed == par_of(step.position) if is_proven else needed >= par_of(step.position)
    assert all(findings.proven) or budget == 2_000
    mistakes = mistakes_in(Replay.of(history), findings)
    assert mistakes
    for mistake in mistakes:
        assert mistake.position.play_all(mistake.solution).is_won
        assert count_moves(mistake.solution) == findings.needed[mistake.turn - 1]
        assert mistake.better != steps[mistake.turn].moves[0]
    last = len(findings.needed) - 1
    played = sum(count_moves(step.moves) for step in steps[: last + 1])
    wasted = sum(mistake.wasted or 0 for mistake in mistakes)
    assert wasted == played + findings.needed[last] - findings.needed[0]
