import bastion
from bastion.engine.aids import Aids
from bastion.engine.history import History
from bastion.engine.moves import Move
from bastion.features.reviews import searches
from tests.world import winning_text, with_detours


def reviewed(history, line):
    progress, slices = searches.begin(history, line), 0
    while progress.unsearched:
        progress, slices = searches.go_on(progress), slices + 1
    return searches.findings(progress), slices


def test_a_review_finds_the_same_however_finely_it_is_sliced(monkeypatch):
    dealt = bastion.deal(2)
    history = History.begin(dealt, Aids())
    for move in map(Move.parse, with_detours(dealt, winning_text(2, "bastion").split(), 2)):
        if not move.goes_home:
            history = history.play([move], Aids())
    monkeypatch.setattr(searches, "_POSITIONS_A_SLICE", 1)
    findings, slices = reviewed(history, ())
    monkeypatch.setattr(searches, "_POSITIONS_A_SLICE", 10**9)
    assert reviewed(history, ()) == (findings, 1)
    assert slices > 1
    assert (len(findings.wasted), sum(findings.wasted), findings.lost_at) == (history.turns, 4, None)
